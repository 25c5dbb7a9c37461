// For servers that report no usage, and for a prompt before it is sent.
import { replayedReasoning, type Message, type Prompt } from './model';

const BYTES_PER_TOKEN = 4;

export const tokensIn = (text: string): number => Buffer.byteLength(text) / BYTES_PER_TOKEN;

const textsOf = (message: Message) =>
  message.role === 'assistant'
    ? [message.text, replayedReasoning(message), ...message.calls.map((call) => call.name + call.arguments)]
    : [message.text];

export function estimateTokens({ system, messages, tools }: Prompt): number {
  const texts = [system, JSON.stringify(tools), ...messages.flatMap(textsOf)];
  return Math.ceil(texts.reduce((total, text) => total + tokensIn(text), 0));
}
