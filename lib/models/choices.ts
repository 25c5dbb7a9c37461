// What the user chose on the Models page. It is in the database, so every process sees it without a restart.
import { z } from 'zod';
import { contextTokensSchema, portSchema } from '../contract/models';
import type { Store } from '../store/store';
import { tryParseJson } from '../text/json';
import { LOCAL_TYPES } from './discovery';
import { hostedSchema, isWellFormed } from './hosted';

const addedSchema = z.object({
  id: z.string(),
  type: z.enum(LOCAL_TYPES),
  port: portSchema,
  context_tokens: contextTokensSchema.nullable(),
  /** The default until the user picks one. */
  suggested_model: z.string().nullable(),
});
export type Added = z.infer<typeof addedSchema>;

/** A row that cannot be read costs no other its key. */
const hostedRows = z
  .array(hostedSchema.nullable().catch(null))
  .transform((rows) => rows.filter((row) => row !== null).filter(isWellFormed));

const choicesSchema = z
  .object({ added: z.array(addedSchema), hosted: hostedRows.catch([]), default_model: z.string().nullable() })
  .catch({ added: [], hosted: [], default_model: null });
export type Choices = z.infer<typeof choicesSchema>;

const parse = (stored: string | null): Choices => choicesSchema.parse(tryParseJson(stored ?? 'null'));

/** How long another process's change can go unseen. */
const CACHE_MS = 1000;

export function storedChoices({ settings }: Store) {
  let cached: { choices: Promise<Choices>; until: number } | undefined;

  function fresh(): Promise<Choices> {
    const choices = settings.get('models').then(parse);
    cached = { choices, until: performance.now() + CACHE_MS };
    choices.catch(() => {
      cached = undefined;
    });
    return choices;
  }

  return {
    fresh,
    recent: () => (cached && performance.now() < cached.until ? cached.choices : fresh()),

    /** `change` may be called more than once, and may throw to change nothing. */
    async update(change: (choices: Choices) => Choices): Promise<void> {
      await settings.update('models', (stored) => JSON.stringify(change(parse(stored))));
      cached = undefined;
    },
  };
}

export type StoredChoices = ReturnType<typeof storedChoices>;
