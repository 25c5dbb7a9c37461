import { withShortIds } from '../call-ids';
import { replayedArguments, replayedReasoning, type AssistantMessage, type Message, type Prompt } from '../model';

/** What some servers need and others refuse. Each is sent until this server has refused it. */
export type Extra = 'stream_options' | 'reasoning_content' | 'reasoning_details' | 'long_ids';

function toWireTurn(turn: AssistantMessage, refused: Set<Extra>) {
  const { text, calls, replay } = turn;
  const blocks = replay?.blocks ?? [];
  const callBlocks = blocks.filter((block) => block.type === 'call');
  const tool_calls = calls.map((call, index) => ({
    id: call.id,
    type: 'function',
    function: { name: call.name, arguments: JSON.stringify(replayedArguments(call)) },
    extra_content: callBlocks[index]?.data?.extra_content,
  }));
  const sendsReasoning = blocks.some(({ type }) => type === 'reasoning') && !refused.has('reasoning_content');
  return {
    role: 'assistant',
    content: calls.length && !text.trim() ? null : text,
    reasoning_content: sendsReasoning ? replayedReasoning(turn) : undefined,
    reasoning_details: refused.has('reasoning_details') ? undefined : replay?.data?.reasoning_details,
    tool_calls: calls.length ? tool_calls : undefined,
  };
}

function toWireMessage(message: Message, refused: Set<Extra>) {
  if (message.role === 'assistant') return toWireTurn(message, refused);
  const { role, text: content } = message;
  return message.role === 'tool' ? { role, tool_call_id: message.call.id, content } : { role, content };
}

export function requestFor(model: string, { system, messages, tools, options }: Prompt, refused: Set<Extra>) {
  const history = refused.has('long_ids') ? withShortIds(messages) : messages;
  return {
    model,
    ...options,
    messages: [{ role: 'system', content: system }, ...history.map((message) => toWireMessage(message, refused))],
    ...(tools.length && {
      tools: tools.map(({ name, description, inputSchema }) => ({
        type: 'function',
        function: { name, description, parameters: inputSchema },
      })),
    }),
    stream: true,
    stream_options: refused.has('stream_options') ? undefined : { include_usage: true },
  };
}
