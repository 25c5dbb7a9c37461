// OpenAI's chat completions, which most other servers speak too. The AI SDK's provider for them passes every chunk
// through several web streams, which cost about a quarter of a task's time.
import { VERSION } from '../../installation';
import { replayedArguments, type Message, type Model, type ModelCall, type Prompt } from '../model';
import type { Channel } from '../transport';
import { piecesOf } from './reply';

const toWireCall = (call: ModelCall) => ({
  id: call.id,
  type: 'function',
  function: { name: call.name, arguments: JSON.stringify(replayedArguments(call)) },
  ...(call.signature && { extra_content: { google: { thought_signature: call.signature } } }),
});

function toWireMessage(message: Message) {
  const { role, text: content } = message;
  if (message.role === 'tool') return { role, tool_call_id: message.call.id, content };
  if (message.role === 'user' || !message.calls.length) return { role, content };
  return { role, content: content.trim() ? content : null, tool_calls: message.calls.map(toWireCall) };
}

const requestFor = (model: string, { system, messages, tools, options }: Prompt) => ({
  model,
  ...options,
  messages: [{ role: 'system', content: system }, ...messages.map(toWireMessage)],
  ...(tools.length && {
    tools: tools.map(({ name, description, inputSchema }) => ({
      type: 'function',
      function: { name, description, parameters: inputSchema },
    })),
  }),
  stream: true,
  stream_options: { include_usage: true },
});

export const chatCompletionsModel = ({ root, model, send }: Channel): Model => ({
  async *stream(prompt) {
    const body = await send(`${root}/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'user-agent': `proofrun/${VERSION}` },
      body: JSON.stringify(requestFor(model, prompt)),
    });
    yield* piecesOf(body);
  },
});
