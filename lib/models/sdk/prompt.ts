// Our messages in the SDK's form.
import type { LanguageModelV3Message, SharedV3ProviderOptions } from '@ai-sdk/provider';
import type { Block } from '../../contract/events';
import { replayedArguments, type AssistantMessage, type Message, type ModelCall } from '../model';

type Content = Extract<LanguageModelV3Message, { role: 'assistant' }>['content'];

/** The SDK takes back as options what it gave as metadata. */
const asOptions = (data: Block['data']) => data as SharedV3ProviderOptions | undefined;

const toSdkCall = (call: ModelCall, data?: Block['data']): Content[number] => ({
  type: 'tool-call',
  toolCallId: call.id,
  toolName: call.name,
  input: replayedArguments(call),
  providerOptions: asOptions(data),
});

function toSdkTurn({ text, calls, replay }: AssistantMessage): LanguageModelV3Message {
  const unplaced = [...calls];
  const blocks: Block[] = replay?.blocks ?? [{ type: 'text', text }];
  const content = blocks.flatMap((block): Content => {
    if (block.type === 'call') return unplaced.splice(0, 1).map((call) => toSdkCall(call, block.data));
    // Anthropic refuses a blank text block, even one of its own.
    if (block.type === 'text' && !block.text.trim()) return [];
    return [{ type: block.type, text: block.text, providerOptions: asOptions(block.data) }];
  });
  content.push(...unplaced.map((call) => toSdkCall(call)));
  return { role: 'assistant', content, providerOptions: asOptions(replay?.data) };
}

export function toSdkMessages(messages: Message[]): LanguageModelV3Message[] {
  const converted: LanguageModelV3Message[] = [];
  for (const message of messages) {
    if (message.role === 'user') converted.push({ role: 'user', content: [{ type: 'text', text: message.text }] });
    if (message.role === 'assistant') converted.push(toSdkTurn(message));
    if (message.role !== 'tool') continue;
    const output = { type: message.failed ? 'error-text' : 'text', value: message.text } as const;
    const result = { type: 'tool-result', toolCallId: message.call.id, toolName: message.call.name, output } as const;
    const last = converted.at(-1);
    // Gemini wants the results of one turn's calls in one message.
    if (last?.role === 'tool') last.content.push(result);
    else converted.push({ role: 'tool', content: [result] });
  }
  return converted;
}
