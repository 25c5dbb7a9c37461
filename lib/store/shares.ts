import type { Detail } from '../contract/receipt';
import type { Share } from '../contract/shares';
import type { Connection } from './connection';

const live = () => ({ OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] });

export const shareStore = ({ read, writer }: Connection) => ({
  async create(taskId: string, tokenHash: string, { id, detail, created_at, expires_at }: Share): Promise<void> {
    await writer.transaction(({ share }) =>
      share.create({ data: { id, taskId, tokenHash, detail, createdAt: created_at, expiresAt: expires_at } }),
    );
  },

  async findLive(tokenHash: string) {
    const row = await read(({ share }) => share.findFirst({ where: { tokenHash, ...live() } }));
    return row && { taskId: row.taskId, detail: row.detail as Detail };
  },

  async listLive(taskId: string): Promise<Share[]> {
    const rows = await read(({ share }) =>
      share.findMany({ where: { taskId, ...live() }, orderBy: { createdAt: 'desc' } }),
    );
    return rows.map(({ id, detail, createdAt, expiresAt }) => ({
      id,
      detail: detail as Detail,
      created_at: createdAt.toISOString(),
      expires_at: expiresAt?.toISOString() ?? null,
    }));
  },

  delete: async (id: string): Promise<boolean> =>
    (await writer.transaction(({ share }) => share.deleteMany({ where: { id } }))).count > 0,
});
