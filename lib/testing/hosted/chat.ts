// The services that speak chat completions, each with its own way to carry reasoning.
import { z } from 'zod';
import { jsonAnswer } from '../wire-server';
import { bearerIn, demand, demandEqual, type Played, type Service } from './stand-in';

const messagesSchema = z.array(
  z.looseObject({
    role: z.enum(['system', 'user', 'assistant', 'tool']),
    tool_calls: z.array(z.looseObject({ id: z.string() })).optional(),
  }),
);

interface Variant {
  idOf(turn: Played, index: number): string;
  /** The deltas that come before the text. */
  reasoningOf(turn: Played): object[];
  /** The fields that a turn must come back with. */
  wantedOf(turn: Played): Record<string, unknown>;
  /** If it refuses any other. */
  fields?: string[];
}

function chat({
  idOf,
  reasoningOf,
  wantedOf,
  fields,
}: Variant): Pick<Service, 'keyIn' | 'check' | 'eventsOf' | 'refuseKey' | 'rateLimit'> {
  const callsOf = (turn: Played) =>
    turn.expressions.map((expression, index) => ({
      id: idOf(turn, index),
      type: 'function',
      function: { name: 'calculator', arguments: JSON.stringify({ expression }) },
    }));

  return {
    keyIn: bearerIn,
    check({ body }, earlier) {
      for (const field of Object.keys(body)) demand(fields?.includes(field) ?? true, `${field} is not permitted`);
      const messages = messagesSchema.parse(body.messages);
      const own = messages.filter(({ role }) => role === 'assistant');
      earlier.forEach((turn, place) => {
        const wanted = { ...wantedOf(turn), tool_calls: turn.expressions.length ? callsOf(turn) : undefined };
        for (const [field, value] of Object.entries(wanted))
          demandEqual(own[place]?.[field], value, `${field} must be passed back`);
      });
      messages.forEach(({ tool_calls = [] }, place) => {
        const results = messages.slice(place + 1, place + 1 + tool_calls.length).map((one) => one.tool_call_id);
        demandEqual(
          results,
          tool_calls.map(({ id }) => id),
          'Each call needs its result next',
        );
      });
    },
    eventsOf(turn) {
      const chunk = (delta: object, finish_reason: string | null = null) => ({
        id: `chat-${turn.number}`,
        choices: [{ index: 0, delta, finish_reason }],
      });
      const usage = { prompt_tokens: 100, completion_tokens: 30, total_tokens: 130 };
      return [
        ...reasoningOf(turn).map((delta) => chunk(delta)),
        chunk({ content: turn.text }),
        ...callsOf(turn).map((call, index) => chunk({ tool_calls: [{ index, ...call }] })),
        { ...chunk({}, turn.expressions.length ? 'tool_calls' : 'stop'), usage },
      ];
    },
    refuseKey: (key) => jsonAnswer({ error: { message: `The key ${key} is invalid` } }, 401),
    rateLimit: { error: { code: 429, message: 'Rate limited' } },
  };
}

const longId = ({ number }: Played, index: number) => `call_00_turn_${number}_${index}`;
const thinkingOf = ({ reasoning }: Played) => ({ type: 'thinking', thinking: [{ type: 'text', text: reasoning }] });

export const mistral: Service = {
  ...chat({
    idOf: ({ number }, index) => `Abcdefg${number}${index}`,
    reasoningOf: (turn) => [{ content: [thinkingOf(turn)] }],
    wantedOf: (turn) => ({
      content: [
        { ...thinkingOf(turn), closed: true },
        { type: 'text', text: turn.text },
      ],
    }),
    fields: ['model', 'messages', 'tools', 'stream', 'temperature', 'top_p', 'random_seed', 'reasoning_effort'],
  }),
  provider: { type: 'mistral' },
  keyVariable: 'MISTRAL_API_KEY',
  model: 'mistral-small-latest',
  basePath: '/v1',
  turnPath: '/v1/chat/completions',
  overflow: jsonAnswer(
    { object: 'error', message: 'Prompt contains 40000 tokens, too large for model with 32768 maximum context length' },
    400,
  ),
};

export const deepseek: Service = {
  ...chat({
    idOf: longId,
    reasoningOf: ({ reasoning }) => [...reasoning].map((reasoning_content) => ({ reasoning_content })),
    wantedOf: ({ reasoning, text }) => ({ reasoning_content: reasoning, content: text }),
  }),
  provider: { type: 'deepseek' },
  keyVariable: 'DEEPSEEK_API_KEY',
  model: 'deepseek-v4-pro',
  basePath: '',
  turnPath: '/chat/completions',
  overflow: jsonAnswer({ error: { message: "This model's maximum context length is 131072 tokens." } }, 400),
};

const detail = { type: 'reasoning.text', format: 'anthropic-claude-v1', index: 0 };
const encryptedOf = ({ number }: Played) => ({
  ...detail,
  type: 'reasoning.encrypted',
  index: 1,
  data: `data-${number}`,
});

export const openrouter: Service = {
  ...chat({
    idOf: longId,
    reasoningOf: (turn) => [
      ...[...turn.reasoning].map((text) => ({ reasoning: text, reasoning_details: [{ ...detail, text }] })),
      { reasoning_details: [{ ...detail, signature: `signature-${turn.number}` }] },
      { reasoning_details: [encryptedOf(turn)] },
    ],
    wantedOf: (turn) => ({
      content: turn.text,
      reasoning_details: [
        { ...detail, text: turn.reasoning, signature: `signature-${turn.number}` },
        encryptedOf(turn),
      ],
    }),
  }),
  provider: { type: 'openrouter' },
  keyVariable: 'OPENROUTER_API_KEY',
  model: 'anthropic/claude-opus-4.6',
  basePath: '/api/v1',
  turnPath: '/api/v1/chat/completions',
  overflow: jsonAnswer(
    { error: { code: 400, message: 'Provider returned error', metadata: { raw: '{"message":"prompt is too long"}' } } },
    400,
  ),
};
