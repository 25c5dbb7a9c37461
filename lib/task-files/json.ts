import { parse } from 'lossless-json';
import { keepDigits } from '../text/json';
import { messageOf } from '../text/wording';
import { childPath, placeByLine, type Draft } from './draft';
import { isMapping, Literal, tooDeep } from './literals';
import { onLine, refusal, type Problem } from './problems';

function tryParse(text: string, firstLine = 1): { content?: unknown; problem?: Problem } {
  try {
    return { content: parse(text, null, (digits) => new Literal(digits, keepDigits(digits))) };
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep();
    const [, reason = messageOf(error), position = 0] = /^(.*) at position (\d+)$/s.exec(messageOf(error)) ?? [];
    const lines = text.slice(0, Number(position)).split('\n');
    const message = `This is not valid JSON at character ${lines.at(-1)!.length + 1}. ${reason.replace('\n', '\\n')}.`;
    return { problem: onLine(firstLine + lines.length - 1, message) };
  }
}

/** The line on which each path of a valid JSON text begins. */
function linesOfPaths(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  const open: { path: string; key: string | number | null }[] = [];
  let line = 1;
  // Escapes are masked first, so that a string is one simple match however long it is.
  for (const { 0: token, index } of text.replace(/\\./g, '__').matchAll(/"[^"]*"|[^\s"[\]{},:]+|[[\]{},\n]/g)) {
    const parent = open.at(-1);
    if (token === '\n') line++;
    else if (token === '}' || token === ']') open.pop();
    else if (token === ',') parent!.key = typeof parent!.key === 'number' ? parent!.key + 1 : null;
    else {
      if (parent) parent.key ??= JSON.parse(text.slice(index, index + token.length)) as string;
      const path = parent ? childPath(parent.path, parent.key!) : '';
      if (!lines.has(path)) lines.set(path, line);
      if (token === '{' || token === '[') open.push({ path, key: token === '[' ? 0 : null });
    }
  }
  return lines;
}

function wholeDraft(text: string, content: unknown): Draft {
  let lines: Map<string, number> | undefined;
  return { content, problems: [], place: placeByLine((path) => (lines ??= linesOfPaths(text)).get(path)) };
}

function linesDraft(text: string): Draft {
  const [tasks, problems, lines] = [[] as unknown[], [] as Problem[], new Map<string, number>()];
  text.split('\n').forEach((source, index) => {
    if (!source.trim()) return;
    const { content, problem } = tryParse(source, index + 1);
    if (problem) problems.push(problem);
    else lines.set(`[${tasks.push(content) - 1}]`, index + 1);
  });
  return { content: tasks, problems, place: placeByLine((path) => lines.get(path)) };
}

/** JSON and JSON Lines are often saved under each other's extension, so the name decides only what the text leaves open. */
export function readJson(text: string, namedLines: boolean): Draft {
  const { content, problem } = tryParse(text);
  if (!problem) {
    if (!namedLines || !isMapping(content) || 'tasks' in content) return wholeDraft(text, content);
    return wholeDraft(`[${text}]`, [content]);
  }
  if (namedLines || /^\s*\{[^\n]*\}\s*\n\s*\{/.test(text)) return linesDraft(text);
  throw refusal([problem]);
}
