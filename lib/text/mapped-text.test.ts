import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits, rewrite, unmapped, type Edit } from './mapped-text';
import { textAt, type Span } from './span';

const text = fc.string({ maxLength: 4 });
/** A text in pieces, each kept (null) or replaced. */
const pieces = fc.array(fc.tuple(fc.string({ minLength: 1, maxLength: 4 }), fc.option(text, { freq: 2 })));

test('every character maps to itself, or to the whole of what it replaced', () => {
  fc.assert(
    fc.property(pieces, (pieces) => {
      const edits: Edit[] = [];
      const origins: Span[] = [];
      let source = '';
      for (const [old, replacement] of pieces) {
        const span = { start: source.length, end: source.length + old.length };
        const text = replacement ?? old;
        if (replacement !== null) edits.push({ ...span, text });
        for (let at = 0; at < text.length; at++) {
          origins.push(text.length === old.length ? { start: span.start + at, end: span.start + at + 1 } : span);
        }
        source += old;
      }
      const mapped = applyEdits(unmapped(source), edits);
      expect(mapped.text).toBe(pieces.map(([old, replacement]) => replacement ?? old).join(''));
      expect(origins.map((_, start) => mapped.toSource({ start, end: start + 1 }))).toEqual(origins);
    }),
  );
});

test('offsets hold through a chain of rewrites', () => {
  const noise = fc.string({ unit: fc.constantFrom(...'*ß 😀') });
  fc.assert(
    fc.property(noise, noise, noise, (before, between, after) => {
      const source = `${before}<${between}>${after}`;
      const unstarred = rewrite(unmapped(source), /\*/g, () => '');
      const { text, toSource } = rewrite(
        rewrite(unstarred, /ß/g, () => 'ss'),
        / +/g,
        () => ' ',
      );
      expect(textAt(source, toSource({ start: text.indexOf('<'), end: text.indexOf('>') + 1 }))).toBe(`<${between}>`);
    }),
  );
});
