// Nine letters and digits is the one shape of id that every chat template takes, and the only one that Mistral's do.
import { createHash, randomBytes } from 'node:crypto';
import type { Message, ModelCall } from './model';

const SHORT_ID = /^[A-Za-z\d]{9}$/;

export const newCallId = (): string => randomBytes(5).toString('hex').slice(1);

/** A digest, so that a call and its result agree in every request. */
const withShortId = (call: ModelCall): ModelCall =>
  SHORT_ID.test(call.id) ? call : { ...call, id: createHash('sha256').update(call.id).digest('hex').slice(0, 9) };

export const withShortIds = (messages: Message[]): Message[] =>
  messages.map((message) => {
    if (message.role === 'tool') return { ...message, call: withShortId(message.call) };
    return message.role === 'assistant' ? { ...message, calls: message.calls.map(withShortId) } : message;
  });

/** Servers leave ids out and use them twice, and then refuse a history in which they are not distinct. */
export function withDistinctIds(calls: ModelCall[], earlier: Message[]): ModelCall[] {
  const used = new Set(earlier.flatMap((message) => (message.role === 'tool' ? [message.call.id] : [])));
  return calls.map((call) => {
    const id = call.id && !used.has(call.id) ? call.id : newCallId();
    used.add(id);
    return { ...call, id };
  });
}
