// Ollama's own chat API. Its OpenAI-compatible one cuts a prompt that does not fit, and does not say so.
import { z } from 'zod';
import type { Turn } from '../../contract/task';
import { isJsonObject, keepIntegers, tryParseJson, type Json } from '../../text/json';
import { linesOf } from '../body';
import { THREE_LEVELS } from '../effort';
import { errorIn } from '../error-reply';
import { replayedArguments, replayedReasoning, type Message, type Model, type Prompt, type TurnPiece } from '../model';
import { ProviderError } from '../provider-error';
import type { Channel } from '../transport';
import { bearerKey, type ModelFacts, type ProviderDescriptor } from './descriptor';

const callSchema = z.object({
  id: z.string().nullish(),
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
});

const chunkSchema = z.object({
  message: z
    .object({
      content: z.string().nullish(),
      thinking: z.string().nullish(),
      tool_calls: z.array(callSchema).nullish(),
    })
    .optional(),
  done: z.boolean().optional(),
  done_reason: z.string().optional(),
  prompt_eval_count: z.int().min(0).optional(),
  eval_count: z.int().min(0).optional(),
});

const FINISHES: Record<string, Turn['finish']> = { stop: 'stop', length: 'length' };

function toOllamaMessage(message: Message) {
  const { role, text: content } = message;
  if (message.role === 'user') return { role, content };
  if (message.role === 'tool') return { role, content, tool_name: message.call.name, tool_call_id: message.call.id };
  const thinking = replayedReasoning(message);
  const tool_calls = message.calls.map((call, index) => ({
    id: call.id,
    function: { index, name: call.name, arguments: replayedArguments(call) },
  }));
  return { role, content, ...(thinking && { thinking }), ...(tool_calls.length && { tool_calls }) };
}

const requestFor = (
  { provider, model }: Channel,
  { system, messages, tools, options: { reasoning_effort: effort, ...options } }: Prompt,
) => ({
  model,
  think: effort && effort !== 'none' && THREE_LEVELS[effort],
  messages: [{ role: 'system', content: system }, ...messages.map(toOllamaMessage)],
  tools: tools.map(({ name, description, inputSchema }) => ({
    type: 'function',
    function: { name, description, parameters: inputSchema },
  })),
  stream: true,
  // Neither before the answer nor, when the context fills up, in the middle of it.
  truncate: false,
  shift: false,
  options: { ...options, num_ctx: provider.context_tokens },
});

function readChunk(line: string) {
  const json = tryParseJson(line, keepIntegers);
  if (isJsonObject(json) && json.error) throw errorIn(json);
  const { data } = chunkSchema.safeParse(json);
  if (!data) throw new ProviderError(`its reply is not in Ollama’s format: ${line}`);
  return data;
}

async function* piecesOf(body: AsyncIterable<Uint8Array>): AsyncGenerator<TurnPiece> {
  let thinking = '';
  for await (const line of linesOf(body)) {
    if (!line.trim()) continue;
    const { message, done, done_reason = '', prompt_eval_count, eval_count } = readChunk(line);
    if (message?.thinking) {
      thinking += message.thinking;
      yield { type: 'reasoning', text: message.thinking };
    }
    if (message?.content) yield { type: 'text', text: message.content };
    for (const { id, function: called } of message?.tool_calls ?? []) {
      const written = typeof called.arguments === 'string' ? called.arguments : JSON.stringify(called.arguments ?? {});
      yield { type: 'progress', text: written };
      yield { type: 'call', call: { id: id ?? '', name: called.name, arguments: written } };
    }
    if (done) {
      const usage = { input_tokens: prompt_eval_count ?? null, output_tokens: eval_count ?? null };
      const blocks = thinking ? [{ type: 'reasoning', text: thinking } as const] : [];
      yield { type: 'finish', finish: FINISHES[done_reason] ?? 'other', usage, replay: { blocks } };
    }
  }
}

const ollamaModel = (channel: Channel): Model => ({
  async *stream(prompt) {
    const body = await channel.send(`${channel.root}/api/chat`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(requestFor(channel, prompt)),
    });
    yield* piecesOf(body);
  },
});

/** A copy of a cloud model can have any name, so only these fields show it. */
const isForwarded = (entry: Record<string, unknown>) => Boolean(entry.remote_host || entry.remote_model);

const listSchema = z
  // Some builds of llama.cpp answer Ollama's path too, with both lists, but do not have its chat API.
  .object({ models: z.array(z.looseObject({ name: z.string() })).nullable(), data: z.never().optional() })
  .transform(({ models }) => (models ?? []).map((entry) => ({ name: entry.name, isForwarded: isForwarded(entry) })));

function readFacts(reply: Json | undefined): ModelFacts {
  const entry = isJsonObject(reply) ? reply : {};
  const capabilities = Array.isArray(entry.capabilities) ? entry.capabilities : ['completion'];
  return {
    isDescribed: Boolean(entry.details || entry.capabilities || entry.model_info),
    isForwarded: isForwarded(entry),
    canChat: capabilities.includes('completion'),
    callsTools: capabilities.includes('tools'),
  };
}

/** The first release that reads `truncate` in a chat request. */
const FIRST_TO_KEEP_PROMPTS = '0.12.6';

function warningAbout(reply: Json | undefined): string | null {
  const [version] = /^\d{1,4}\.\d{1,4}\.\d{1,4}/.exec(isJsonObject(reply) ? String(reply.version) : '') ?? [];
  // A build from source calls itself 0.0.0.
  if (!version || version === '0.0.0') return null;
  if (version.localeCompare(FIRST_TO_KEEP_PROMPTS, 'en', { numeric: true }) >= 0) return null;
  return `Ollama ${version} cuts a prompt that does not fit, and does not say so. Update it to ${FIRST_TO_KEEP_PROMPTS} or later.`;
}

export const ollama: ProviderDescriptor = {
  name: 'Ollama',
  defaultUrl: 'http://127.0.0.1:11434',
  // Other clients reach Ollama under /v1, so people write that here too; its own API is beside it.
  droppedUrlEnding: /\/(?:v1|api)$/,
  keyHeaders: bearerKey,
  listing: { path: '/api/tags', reply: listSchema },
  warning: { path: '/api/version', read: warningAbout },
  inspection: { path: '/api/show', read: readFacts },
  // Ollama's own default context is often 4,096, which one page of a source can fill.
  discovery: { path: '', contextTokens: 16_384, howToGetModels: 'Get one with “ollama pull”, then check again.' },
  speak: ollamaModel,
};
