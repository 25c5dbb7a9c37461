// A stream's events, as checked chunks.
import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import { isJsonObject, keepIntegers, tryParseJson } from '../../text/json';
import { lineBatchesOf } from '../body';
import { errorIn } from '../error-reply';
import { ProviderError } from '../provider-error';

const text = z.string().nullish();

const fragmentSchema = z.object({
  index: z.number().nullish(),
  id: text,
  function: z.object({ name: text, arguments: z.unknown().optional() }).nullish(),
  extra_content: z.object({ google: z.object({ thought_signature: text }).nullish() }).nullish(),
});
/** A piece of a tool call. */
export type Fragment = z.infer<typeof fragmentSchema>;

/** Mistral sends content as a list, with its reasoning inside. */
const contentPartSchema = z.object({
  type: z.string(),
  text,
  thinking: z.array(z.object({ text })).nullish().catch(null),
});

const deltaSchema = z.object({
  content: z.union([z.string(), z.array(contentPartSchema)]).nullish(),
  reasoning_content: text,
  reasoning: text,
  reasoning_details: z.array(z.looseObject({})).nullish().catch(null),
  refusal: text.catch(null),
  tool_calls: z.array(fragmentSchema).nullish(),
});
export type Delta = z.infer<typeof deltaSchema>;

const count = z.unknown().optional();

const chunkSchema = z.object({
  choices: z.array(z.object({ delta: deltaSchema.nullish(), finish_reason: text })).nullish(),
  usage: z.object({ prompt_tokens: count, completion_tokens: count, total_tokens: count }).nullish(),
});
type Chunk = z.infer<typeof chunkSchema>;

function parse(data: string): unknown {
  // Arguments that come as an object may hold a long id, whose digits JSON.parse would round.
  if (/"arguments"\s{0,4}:\s{0,4}[{[]/.test(data)) return tryParseJson(data, keepIntegers);
  try {
    return JSON.parse(data);
  } catch {
    return undefined;
  }
}

function refuseError(json: unknown): void {
  if (!isJsonObject(json)) return;
  const [choice] = Array.isArray(json.choices) ? json.choices : [];
  const error = json.error || (isJsonObject(choice) && choice.error);
  if (error) throw errorIn(error);
}

function readChunk(data: string): Chunk {
  const json = parse(data);
  refuseError(json);
  const chunk = chunkSchema.safeParse(json).data;
  if (!chunk) throw new ProviderError(`its reply is not a chat completion: ${data}`);
  return chunk;
}

export async function* chunksOf(body: AsyncIterable<Uint8Array>): AsyncGenerator<Chunk> {
  const events: string[] = [];
  const parser = createParser({
    onEvent: ({ data }) => void (data.trim() && data.trim() !== '[DONE]' && events.push(data)),
    // Some servers answer a wrong address with 200 and an error that is no event.
    onError: ({ line = '' }) => refuseError(parse(line)),
  });
  for await (const lines of lineBatchesOf(body)) {
    parser.feed(`${lines.join('\n')}\n`);
    for (const data of events.splice(0)) yield readChunk(data);
  }
}
