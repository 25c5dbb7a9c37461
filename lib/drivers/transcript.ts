// What a model has been told and has said, rebuilt from the log. Every request is made from this, so it is the same
// whichever process makes it.
import type { RepliedCall, TaskEvent } from '../contract/events';
import type { Message, ModelCall } from '../models/model';
import type { Exchange } from '../store/conversation';

export interface Transcript {
  messages: Message[];
  /** The calls of the last turn that have not been answered yet. */
  openCalls: RepliedCall[];
}

const asModelCall = ({ id = '', name, written_name = name, ...call }: RepliedCall): ModelCall => ({
  ...call,
  id,
  name: written_name,
});

export function transcriptOf(events: readonly TaskEvent[]): Transcript {
  const messages: Message[] = [];
  let openCalls: RepliedCall[] = [];
  for (const event of events) {
    if (event.type === 'task.created') messages.push({ role: 'user', text: event.task.message });
    if (event.type === 'recovery.started') messages.push({ role: 'user', text: event.feedback, isFeedback: true });
    if (event.type === 'model.replied') {
      messages.push({ role: 'assistant', text: event.text, calls: event.calls.map(asModelCall), replay: event.replay });
      openCalls = event.calls;
    }
    if (event.type === 'tool.finished' && event.told) {
      const { call_id, text } = event.told;
      const call = openCalls.find(({ id }) => id === call_id)!;
      messages.push({ role: 'tool', call: asModelCall(call), text, failed: event.outcome.ok !== true });
      openCalls = openCalls.filter((open) => open !== call);
    }
  }
  return { messages, openCalls };
}

/** An earlier task of the conversation. It is not copied into the log, so that deleting it really removes its text. */
export const exchangeAsMessages = ({ spec, answer }: Exchange): Message[] => [
  { role: 'user', text: spec.message },
  { role: 'assistant', text: answer ?? '(No answer was given.)', calls: [] },
];
