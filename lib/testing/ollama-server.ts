// Ollama's own API, in the shapes that Ollama 0.24 sends.
import { inOrder, jsonAnswer, startWireServer, type Answer } from './wire-server';

export const LOCAL_MODEL = { details: { format: 'gguf' }, capabilities: ['completion', 'tools'] };
export const CLOUD_MODEL = { ...LOCAL_MODEL, remote_host: 'https://cloud.example', remote_model: 'big' };

export const chunk = (message: object) => ({ message: { role: 'assistant', content: '', ...message }, done: false });
export const done = (done_reason = 'stop') => ({
  ...chunk({}),
  done: true,
  done_reason,
  prompt_eval_count: 272,
  eval_count: 8,
});

export const lines =
  (...chunks: object[]): Answer =>
  (response) =>
    response.end(chunks.map((one) => `${JSON.stringify(one)}\n`).join(''));

export const says = (content: string) => lines(chunk({ content }), done());

export function calls(name: string, input: object, thinking?: string): Answer {
  const tool_calls = [{ id: 'call_zxg22w9k', function: { index: 0, name, arguments: input } }];
  return lines(chunk({ thinking }), chunk({ tool_calls }), done());
}

/** `models` holds what Ollama says of each model, and is read at every request. */
export const startOllama = (turns: Answer[] = [], models: Record<string, object> = { 'tiny:latest': LOCAL_MODEL }) =>
  startWireServer({
    '/api/chat': inOrder(...turns),
    '/api/tags': (response) =>
      response.end(JSON.stringify({ models: Object.entries(models).map(([name, entry]) => ({ name, ...entry })) })),
    '/api/show'(response, heard) {
      const entry = models[String(heard.body.model)];
      const unknown = jsonAnswer({ error: `model '${heard.body.model}' not found` }, 404);
      (entry ? jsonAnswer(entry) : unknown)(response, heard);
    },
  });
