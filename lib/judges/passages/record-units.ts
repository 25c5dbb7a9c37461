// JSON in words.
import { jsonTokens } from '../../text/json-tokens';
import type { Span } from '../../text/span';
import { flagInWords } from './flags';
import { proseUnits } from './prose-units';
import type { Flag, Unit } from './unit';
import { spelledOut } from './words';

const FLAGS: Partial<Record<string, Flag['value']>> = {
  true: true,
  false: false,
  null: null,
  '"yes"': true,
  '"no"': false,
};
/** A longer string is prose. */
const LONGEST_VALUE = 160;
const LONGEST_RECORD = 300;

interface Container {
  isList: boolean;
  /** Where the nearest item of a list that holds it begins. */
  item: number;
  name: string;
  key: (Span & { name: string }) | null;
  /** Its short values so far, which are picked together, so that each stays with the record that it is of. */
  record: Unit | null;
}

const unescaped = (text: string) =>
  text.replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, code?: string, character?: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : /[nrt]/.test(character!) ? ' ' : character!,
  );

function* stringUnits(text: string, span: Span, name: string): Generator<Unit> {
  // The escapes keep their length, so that the offsets hold.
  const inner = text.slice(span.start + 1, span.end - 1).replace(/\\n/g, '\n\n');
  for (const { start, end, words } of proseUnits(inner, { start: 0, end: inner.length })) {
    const lead = start === 0 && name ? `${name}: ` : '';
    yield { start: span.start + 1 + start, end: span.start + 1 + end, words: lead + unescaped(words) };
  }
}

/** Adds the names of its fields to `keys`. */
export function recordUnits(text: string, keys: Set<string>): Unit[] {
  const units: Unit[] = [];
  const stack: Container[] = [{ isList: false, item: 0, name: '', key: null, record: null }];

  function addValue(container: Container, token: string, span: Span): void {
    const name = container.key?.name ?? container.name;
    const start = container.key?.start ?? span.start;
    if (token === '""') return;
    const value = FLAGS[token.toLowerCase()];
    const { record } = container;
    if (value !== undefined && container.key) {
      const flag = { name, parent: stack.length > 3 ? container.name : '', value };
      units.push({
        start,
        end: span.end,
        flag,
        words: value === null ? `Nothing is known of ${name}.` : flagInWords(flag),
      });
    } else if (token.length > LONGEST_VALUE) {
      container.record = null;
      for (const unit of stringUnits(text, span, name)) units.push(unit);
    } else {
      const shown = unescaped(token.replace(/^"|"$/g, ''));
      const fact = container.key ? `${name} is ${shown}` : shown;
      if (record && span.end - record.start < LONGEST_RECORD * 2 && record.words.length < LONGEST_RECORD) {
        Object.assign(record, { end: span.end, words: `${record.words.slice(0, -1)}; ${fact}.` });
      } else {
        container.record = { start, end: span.end, words: `${container.name && `${container.name}: `}${fact}.` };
        units.push(container.record);
      }
    }
  }

  for (const { text: token, isKey, ...span } of jsonTokens(text)) {
    const container = stack.at(-1)!;
    const known = units.length;
    if (token === '{' || token === '[') {
      container.record = null;
      const item = container.isList ? span.start : container.item;
      stack.push({ isList: token === '[', item, name: container.key?.name ?? container.name, key: null, record: null });
    } else if (token === '}' || token === ']') {
      if (stack.length > 1) stack.pop();
    } else if (isKey) {
      container.key = { ...span, name: spelledOut(unescaped(token.slice(1, -1))) };
      keys.add(container.key.name);
    } else addValue(container, token, span);
    for (const unit of units.slice(known)) unit.item = container.item;
  }
  return units;
}
