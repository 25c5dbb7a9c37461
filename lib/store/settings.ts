import { isRefusal } from '../contract/errors';
import type { Connection } from './connection';

type Name = 'keyid';

/** Single values that every process on the database shares. */
export function settingStore({ read, writer }: Connection) {
  const get = async (name: Name) =>
    (await read(({ setting }) => setting.findUnique({ where: { name } })))?.value ?? null;
  return {
    get,

    async set(name: Name, value: string): Promise<void> {
      await writer.transaction(({ setting }) =>
        setting.upsert({ where: { name }, create: { name, value }, update: { value } }),
      );
    },

    /** Gives the value that stands: this one, or an earlier writer's. */
    async setIfAbsent(name: Name, value: string): Promise<string | null> {
      if ((await get(name)) === null) {
        await writer
          .transaction(({ setting }) => setting.create({ data: { name, value } }))
          .catch((error: unknown) => isRefusal(error, 'conflict') || Promise.reject(error));
      }
      return get(name);
    },
  };
}
