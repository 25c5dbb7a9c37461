// The Responses API of OpenAI and Azure, with a reasoning model, for a client that lets nothing be stored.
import { z } from 'zod';
import { jsonAnswer } from '../wire-server';
import { bearerIn, demand, demandEqual, type Played, type Service } from './stand-in';

const requestSchema = z.strictObject({
  model: z.string(),
  stream: z.literal(true),
  store: z.literal(false),
  include: z.array(z.literal('reasoning.encrypted_content')).length(1),
  reasoning: z.strictObject({ effort: z.string() }).optional(),
  input: z.array(z.looseObject({ type: z.string().optional(), role: z.string().optional() })),
  tools: z.array(z.looseObject({ type: z.literal('function'), name: z.string(), strict: z.literal(false) })),
});

const reasoningOf = ({ number, reasoning }: Played) => ({
  type: 'reasoning',
  id: `rs_${number}`,
  encrypted_content: `encrypted-${number}`,
  summary: [{ type: 'summary_text', text: reasoning }],
});

const messageOf = ({ number, text, expressions }: Played) => ({
  role: 'assistant',
  id: `msg_${number}`,
  phase: expressions.length ? 'commentary' : 'final_answer',
  content: [{ type: 'output_text', text }],
});

const callsOf = ({ number, expressions }: Played) =>
  expressions.map((expression, index) => ({
    type: 'function_call',
    call_id: `call_${number}_${index}`,
    name: 'calculator',
    arguments: JSON.stringify({ expression }),
  }));

function itemEvents(output_index: number, item: object, ...deltas: object[]) {
  return [
    { type: 'response.output_item.added', output_index, item: { ...item, encrypted_content: null } },
    ...deltas.map((delta) => ({ ...delta, output_index })),
    { type: 'response.output_item.done', output_index, item: { ...item, status: 'completed' } },
  ];
}

function eventsOf(turn: Played) {
  const reasoning = reasoningOf(turn);
  const message = { type: 'message', ...messageOf(turn) };
  const summary = { item_id: reasoning.id, summary_index: 0 };
  const usage = { input_tokens: 100, output_tokens: 30, output_tokens_details: { reasoning_tokens: 20 } };
  return [
    { type: 'response.created', response: { id: `resp_${turn.number}`, created_at: 1, model: 'gpt-5' } },
    ...itemEvents(
      0,
      reasoning,
      { type: 'response.reasoning_summary_part.added', ...summary },
      { type: 'response.reasoning_summary_text.delta', ...summary, delta: turn.reasoning },
      { type: 'response.reasoning_summary_part.done', ...summary },
    ),
    ...itemEvents(1, message, { type: 'response.output_text.delta', item_id: message.id, delta: turn.text }),
    ...callsOf(turn).flatMap((call, index) => {
      const id = `fc_${turn.number}_${index}`;
      const delta = { type: 'response.function_call_arguments.delta', item_id: id, delta: call.arguments };
      return itemEvents(2 + index, { ...call, id }, delta);
    }),
    { type: 'response.completed', response: { usage } },
  ];
}

const refusal = (status: number, code: string, message: string) => jsonAnswer({ error: { code, message } }, status);

export const openai: Service = {
  provider: { type: 'openai', api: 'responses' },
  keyVariable: 'OPENAI_API_KEY',
  model: 'gpt-5',
  basePath: '/v1',
  turnPath: '/v1/responses',
  keyIn: bearerIn,
  check({ body }, earlier) {
    const { input } = requestSchema.parse(body);
    const own = input.filter(({ type, role }) => role === 'assistant' || (type && type !== 'function_call_output'));
    const wanted = earlier.flatMap((turn) => [reasoningOf(turn), messageOf(turn), ...callsOf(turn)]);
    demandEqual(own, wanted, 'Items are not persisted when store is false');
    for (const { call_id } of earlier.flatMap(callsOf)) {
      const isAnswered = input.some((item) => item.type === 'function_call_output' && item.call_id === call_id);
      demand(isAnswered, `No tool output found for function call ${call_id}`);
    }
  },
  eventsOf,
  refuseKey: (key) => refusal(401, 'invalid_api_key', `Incorrect API key provided: ${key}`),
  overflow: refusal(400, 'context_length_exceeded', 'Your input is more than this model takes.'),
  rateLimit: {
    type: 'error',
    sequence_number: 1,
    error: { type: 'tokens', code: 'rate_limit_exceeded', message: 'Slow down' },
  },
};

export const azure: Service = {
  ...openai,
  provider: { type: 'azure' },
  keyVariable: 'AZURE_OPENAI_API_KEY',
  basePath: '/',
  turnPath: '/openai/v1/responses',
  keyIn: (headers) => !headers.authorization && headers['api-key'],
};
