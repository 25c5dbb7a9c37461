// What the product is held against: the AI SDK's own loop on the same task, storing and verifying nothing.
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { stepCountIs, streamText, tool } from 'ai';
import { z } from 'zod';
import { CONCURRENCY, EXAMPLE, time } from './tools';

/** Each message from the parent is a number of tasks to run. It answers with tasks a second. */
export function bareLoop(baseURL: string): void {
  const model = createOpenAICompatible({ name: 'bench', baseURL, includeUsage: true }).chatModel('quick');
  const tools = { calculator: tool({ inputSchema: z.object({ expression: z.string() }), execute: () => '576' }) };

  process.on('message', async (count: number) => {
    let left = count;
    async function lane() {
      while (left-- > 0) {
        const text = await streamText({ model, tools, prompt: EXAMPLE.message, stopWhen: stepCountIs(12) }).text;
        if (!text.includes('576')) throw new Error('The bare loop got no answer.');
      }
    }
    process.send!((count * 1000) / (await time(() => Promise.all(Array.from({ length: CONCURRENCY }, lane)))));
  });
}
