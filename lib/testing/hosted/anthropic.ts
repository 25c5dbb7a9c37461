// Anthropic's Messages API, with a model that thinks between its text and each of its calls.
import { z } from 'zod';
import { jsonAnswer } from '../wire-server';
import { demand, demandEqual, type Played, type Service } from './stand-in';

const requestSchema = z.looseObject({
  max_tokens: z.int(),
  seed: z.never().optional(),
  messages: z.array(
    z.strictObject({ role: z.enum(['user', 'assistant']), content: z.array(z.looseObject({})).min(1) }),
  ),
});

type Block =
  | { type: 'thinking'; thinking: string; signature: string }
  | { type: 'redacted_thinking'; data: string }
  | { type: 'text'; text: string }
  | { type: 'tool_use'; id: string; name: string; input: object };

const blocksOf = ({ number, reasoning, text, expressions }: Played): Block[] => [
  { type: 'thinking', thinking: reasoning, signature: `signature-${number}` },
  { type: 'text', text },
  ...expressions.flatMap((expression, index): Block[] => [
    index
      ? { type: 'redacted_thinking', data: `redacted-${number}` }
      : { type: 'thinking', thinking: '', signature: `unshown-${number}` },
    { type: 'tool_use', id: `toolu_${number}_${index}`, name: 'calculator', input: { expression } },
  ]),
];

/** How a block starts, and then its deltas. */
function piecesOf(block: Block): object[] {
  if (block.type === 'redacted_thinking') return [block];
  if (block.type === 'text')
    return [
      { ...block, text: '' },
      { type: 'text_delta', text: block.text },
    ];
  if (block.type === 'tool_use')
    return [
      { ...block, input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(block.input) },
    ];
  return [
    { type: 'thinking', thinking: '' },
    { type: 'thinking_delta', thinking: block.thinking },
    { type: 'signature_delta', signature: block.signature },
  ];
}

const eventsOf = (turn: Played) => [
  { type: 'message_start', message: { id: `msg_${turn.number}`, role: 'assistant', usage: { input_tokens: 100 } } },
  ...blocksOf(turn).flatMap((block, index) => {
    const [content_block, ...deltas] = piecesOf(block);
    return [
      { type: 'content_block_start', index, content_block },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ];
  }),
  {
    type: 'message_delta',
    delta: { stop_reason: turn.expressions.length ? 'tool_use' : 'end_turn' },
    usage: { output_tokens: 30 },
  },
  { type: 'message_stop' },
];

const error = (type: string, message: string) => ({ type: 'error', error: { type, message } });

export const anthropic: Service = {
  provider: { type: 'anthropic' },
  keyVariable: 'ANTHROPIC_API_KEY',
  model: 'claude-opus-4-6',
  basePath: '/v1',
  turnPath: '/v1/messages',
  keyIn: (headers) => headers['x-api-key'],
  check({ headers, body }, earlier) {
    demand(headers['anthropic-version'], 'anthropic-version is required');
    const { messages } = requestSchema.parse(body);
    const own = messages.filter(({ role }) => role === 'assistant').map(({ content }) => content);
    demandEqual(own, earlier.map(blocksOf), 'Thinking blocks must remain as they were');
    messages.forEach(({ content }, place) => {
      const calls = content.flatMap((block) => (block.type === 'tool_use' ? [block.id] : []));
      const results = messages[place + 1]?.content.flatMap((block) => block.tool_use_id ?? []) ?? [];
      demandEqual(results, calls, 'Each tool_use needs its tool_result in the next message');
    });
  },
  eventsOf,
  refuseKey: (key) => jsonAnswer(error('authentication_error', `invalid x-api-key ${key}`), 401),
  overflow: jsonAnswer(error('invalid_request_error', 'prompt is too long: 210000 tokens > 200000 maximum'), 400),
  rateLimit: error('rate_limit_error', 'Slow down'),
};
