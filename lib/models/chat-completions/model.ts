// OpenAI's chat completions, which most other servers speak too. The AI SDK's provider for them passes every chunk
// through several web streams, which cost about a quarter of a task's time.
import { VERSION } from '../../installation';
import type { Model, Prompt } from '../model';
import { isContextOverflow, ProviderError } from '../provider-error';
import type { Channel } from '../transport';
import { piecesOf } from './reply';
import { requestFor, type Extra } from './request';

const REFUSALS: [Extra, RegExp][] = [
  [
    'long_ids',
    /(?:tool.?)?call.?ids?\b.{0,200}(?:\b9\b|nine|alphanumeric|too long|pattern|invalid)|invalid.{0,80}(?:tool.?call.?id|tool_calls\S{0,8}\.id)/is,
  ],
  ['stream_options', /stream_options|include_usage/],
  ['reasoning_content', /reasoning_content/],
  ['reasoning_details', /reasoning_details/],
];

/** A server that names a field because it wants it. */
const WANTS_MORE = /missing|must be passed|is required/i;

function extrasRefusedBy(error: unknown): Extra[] {
  if (!(error instanceof ProviderError) || isContextOverflow(error) || WANTS_MORE.test(error.message)) return [];
  // llama.cpp answers 500 when a chat template raises an error.
  if (![400, 422, 500].includes(error.facts.status ?? 0)) return [];
  const words = `${error.message} ${error.facts.parameter ?? ''}`;
  return REFUSALS.filter(([, refusal]) => refusal.test(words)).map(([extra]) => extra);
}

export function chatCompletionsModel({ root, model, send, refused }: Channel): Model {
  const bodyFor = (prompt: Prompt) => JSON.stringify(requestFor(model, prompt, refused));

  async function ask(prompt: Prompt): Promise<AsyncIterable<Uint8Array>> {
    const body = bodyFor(prompt);
    const headers = { 'content-type': 'application/json', 'user-agent': `proofrun/${VERSION}` };
    try {
      return await send(`${root}/chat/completions`, { method: 'POST', headers, body });
    } catch (error) {
      for (const extra of extrasRefusedBy(error)) refused.add(extra);
      if (bodyFor(prompt) === body) throw error;
      return ask(prompt);
    }
  }

  return {
    async *stream(prompt) {
      yield* piecesOf(await ask(prompt));
    },
  };
}
