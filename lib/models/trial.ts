// One short request to a model. A list of models proves little: some services give it for any key, and some give none.
import { Halt } from '../contract/endings';
import type { ModelTest } from '../contract/models';
import type { Model, Prompt } from './model';
import { takeTurn } from './turn';

const PATIENCE_SECONDS = 60;

/** Time for one more try after a dropped connection, but not to sit out a rate limit. */
const RETRY_WITHIN_MS = 1000;

/** It offers a tool as a task does, so that a model that takes none says so now. */
const PROMPT: Prompt = {
  system: 'This is a test of the connection.',
  messages: [{ role: 'user', text: 'Reply with the word OK.' }],
  tools: [
    {
      name: 'echo',
      description: 'Repeats a text.',
      inputSchema: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
    },
  ],
  options: {},
};

/** Hangs up at the first output, so that it costs next to nothing. */
export async function tryModel(open: (signal: AbortSignal) => Promise<Model>): Promise<ModelTest> {
  const timeout = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
  const heard = new AbortController();
  const signal = AbortSignal.any([timeout, heard.signal]);
  try {
    await takeTurn(await open(signal), PROMPT, {
      signal,
      deadline: Date.now() + RETRY_WITHIN_MS,
      onOutput(tokens) {
        if (tokens > 0) heard.abort();
      },
      onText() {},
      onInterrupted() {},
    });
    return { problem: null };
  } catch (error) {
    if (heard.signal.aborted) return { problem: null };
    if (timeout.aborted) return { problem: `The model did not begin to answer in ${PATIENCE_SECONDS} seconds.` };
    if (error instanceof Halt) return { problem: error.message };
    throw error;
  }
}
