// Gemini 3, which signs a turn's first call, or else the end of its text.
import { z } from 'zod';
import { jsonAnswer } from '../wire-server';
import { demand, demandEqual, type Played, type Service } from './stand-in';

const requestSchema = z.looseObject({
  systemInstruction: z.object({ parts: z.array(z.object({ text: z.string() })) }),
  contents: z.array(z.strictObject({ role: z.enum(['user', 'model']), parts: z.array(z.looseObject({})).min(1) })),
});

const signatureOf = ({ number }: Played) => ({ thoughtSignature: `signature-${number}` });

const callsOf = (turn: Played) =>
  turn.expressions.map((expression, index) => ({
    functionCall: { id: `fc${turn.number}${index}`, name: 'calculator', args: { expression } },
    ...(index === 0 && signatureOf(turn)),
  }));

const partsOf = (turn: Played) => [
  { text: turn.reasoning, thought: true },
  { text: turn.text, ...(!turn.expressions.length && signatureOf(turn)) },
  ...callsOf(turn),
];

function eventsOf(turn: Played) {
  const chunk = (parts: object[], more = {}) => ({ candidates: [{ content: { role: 'model', parts }, ...more }] });
  const last = turn.expressions.length ? callsOf(turn) : [{ text: '', ...signatureOf(turn) }];
  const usageMetadata = { promptTokenCount: 100, candidatesTokenCount: 10, thoughtsTokenCount: 20 };
  return [
    chunk([{ text: turn.reasoning, thought: true }]),
    chunk([{ text: turn.text }]),
    { ...chunk(last, { finishReason: 'STOP' }), usageMetadata },
  ];
}

const invalid = (message: string, details: object[] = []) =>
  jsonAnswer({ error: { code: 400, status: 'INVALID_ARGUMENT', message, details } }, 400);

export const google: Service = {
  provider: { type: 'google' },
  keyVariable: 'GEMINI_API_KEY',
  model: 'gemini-3-flash',
  basePath: '/v1beta',
  turnPath: '/v1beta/models/gemini-3-flash:streamGenerateContent',
  keyIn: (headers) => headers['x-goog-api-key'],
  check({ body }, earlier) {
    const { contents } = requestSchema.parse(body);
    const own = contents.filter(({ role }) => role === 'model').map(({ parts }) => parts);
    demandEqual(own, earlier.map(partsOf), 'A thought signature is missing or out of place');
    contents.forEach(({ parts }, place) => {
      const calls = parts.filter((one) => one.functionCall);
      const results = contents[place + 1]?.parts.filter((one) => one.functionResponse) ?? [];
      demand(calls.length === results.length, 'The next turn must hold one response for each call');
    });
  },
  eventsOf,
  refuseKey: (key) => invalid(`API key not valid: ${key}`, [{ reason: 'API_KEY_INVALID' }]),
  overflow: invalid('The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).'),
  rateLimit: { error: { code: 429, status: 'RESOURCE_EXHAUSTED', message: 'You exceeded your current quota.' } },
};
