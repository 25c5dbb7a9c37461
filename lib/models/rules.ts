// `builtin/rules`: no language model. It makes the calls that a message spells out, and reports what came back.
import { isJsonObject, tryParseJson } from '../text/json';
import { head } from '../text/wording';
import type { Message, Model, Prompt, TurnPiece } from './model';
import { findExpression, findPaths, withoutPath } from './rules-requests';

const NEEDS_A_MODEL =
  'This needs a language model. The built-in rules can only work out an arithmetic expression or read a source file that the message names. Set up a model, then run the task again.';
const EXCERPT_CHARACTERS = 1200;

type ToolMessage = Extract<Message, { role: 'tool' }>;

function report({ call, text, failed }: ToolMessage): string {
  const input = tryParseJson(call.arguments);
  const subject = isJsonObject(input) ? String(input.expression ?? input.path) : '';
  if (failed) return `${call.name} failed on \`${subject}\`. ${text}`;
  if (call.name === 'calculator') return `The calculator worked out \`${subject}\`.\n\nAnswer: ${text}`;

  const content = text.slice(text.indexOf('\n\n') + 2).trim();
  const isCut = content.length > EXCERPT_CHARACTERS;
  const excerpt = isCut ? head(content, EXCERPT_CHARACTERS).replace(/\s\S{0,80}$/, '') : content;
  return `I read \`${subject}\`. It ${isCut ? 'begins' : 'says'}:\n\n${excerpt.replace(/^/gm, '> ')}`;
}

async function* respond({ messages }: Prompt, knownPaths: () => Promise<string[]>): AsyncGenerator<TurnPiece> {
  const since = messages.slice(messages.findLastIndex(({ role }) => role === 'user'));
  const results = since.filter((message) => message.role === 'tool');
  if (results.length) return yield { type: 'text', text: results.map(report).join('\n\n') };

  const { text } = messages.findLast((message) => message.role === 'user' && !message.isFeedback)!;
  const paths = await findPaths(text, knownPaths);
  const expression = findExpression(paths.reduce(withoutPath, text));
  for (const path of paths)
    yield { type: 'call', call: { id: '', name: 'read_source', arguments: JSON.stringify({ path }) } };
  if (expression)
    yield { type: 'call', call: { id: '', name: 'calculator', arguments: JSON.stringify({ expression }) } };
  if (paths.length || expression) return;
  yield { type: 'text', text: NEEDS_A_MODEL };
  yield { type: 'decline' };
}

export const rulesModel = (knownPaths: () => Promise<string[]>): Model => ({
  async *stream(prompt) {
    yield* respond(prompt, knownPaths);
    yield { type: 'finish', finish: 'stop', usage: { input_tokens: null, output_tokens: null } };
  },
});
