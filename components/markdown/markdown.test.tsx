import fc from 'fast-check';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { blocksOf } from '@/lib/text/markdown/blocks';
import { shownText } from '@/lib/text/markdown/shown';
import { Markdown } from './markdown';

/** Renders a text with a mark on what stands between « and ». */
function render(written: string) {
  const marks = [{ start: written.indexOf('«'), end: written.indexOf('»') - 1, passed: true, title: '' }];
  return renderToStaticMarkup(<Markdown text={written.replace(/[«»]/g, '')} marks={marks} />);
}
const marked = (html: string) => [...html.matchAll(/<mark[^>]*>([^<]*)/g)].map(([, text]) => text).join('|');

test.each([
  ['It is **«576»**.', '576'],
  ['«a**b**c»', 'a|b|c'],
  ['\\*a\\* \\\\ «576» b', '576'],
  ['a «1\\.5» b', '1.5'],
  ['&lt; &copy; &nosuch; «576» b', '576'],
  ['a «R&amp;D» b', 'R&amp;D'],
  ['&amp;amp; \\&amp; «576» b', '576'],
  ['&#128512;&#128512; «576» b', '576'],
  ['> a\n> &eacute; b «576» c', '576'],
  ['- a\r\n  b «576» c', '576'],
  ['\ufeffa «576» b', '576'],
  ['`` `&amp; \\* «576» `` b', '576'],
  ['1. a\n«576». b', '576'],
  ['```576\r\n&amp; «576» b\r\n```', '576'],
  ['> ```\n> a\n> «576» b\n> ```', '576'],
  ['| a | b |\n|-|-|\n| 1 | x \\| «576» y |', '576'],
  ['| a |\n|-|\n| `x \\| «576» y` |', '576'],
  ['<b>«576»</b>', '576'],
])('the mark in %j lands on %s', (text, expected) => {
  expect(marked(render(text))).toBe(expected);
});

test('a mark can cross from one block into the next', () => {
  const text = `${'word '.repeat(500)}«one\n\ntwo» three`;
  expect([blocksOf(text).length, marked(render(text))]).toEqual([2, 'one|two']);
});

test('a text is not cut inside fenced code', () => {
  expect(blocksOf(`\`\`\`\n${'a'.repeat(2000)}\n\`\`\`js\n\nb\n\`\`\``)).toHaveLength(1);
  expect(blocksOf(`\`\`\`inline\`\`\` ${'a'.repeat(2000)}\n\nb`)).toHaveLength(2);
});

test.each([
  '<script>alert(1)</script>',
  'a <img src=x onerror=alert(1)>',
  '![a](https://images.example/a.png)',
  '[a](javascript:alert(1))',
  '<javascript:alert(1)>',
  '[a](//other.example)',
  '(128+64)*3 = 192*3',
  '576.',
  '__init__.py',
  'Call __main__ or src/_old_/a, not _draft_.md',
  'a*b*c and x**2 + y**2',
  'src/*/a/*.ts',
  '1,*576* and 1~~2~~3',
  String.raw`C:\Program Files\_old\.config\*.csv`,
  String.raw`\\server\share\#1`,
  String.raw`app\.env and src\lib\__init__.py`,
  String.raw`70\,000`,
])('%s stays text', (text) => {
  const html = render(text);
  expect(html).not.toMatch(/<(?:a|img|script|em|ol)\b/);
  expect(html.replace(/<[^>]*>/g, '')).toBe(text.replaceAll('<', '&lt;').replaceAll('>', '&gt;'));
});

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#x27': "'" };
/** What a reader sees of a text. The edge of a block or a cell parts words, and that of an inline element does not. */
const seen = (text: string) =>
  renderToStaticMarkup(<Markdown text={text} />)
    .replace(/<\/?(?:a|em|strong)\b[^>]*>/g, '')
    .replace(/<[^>]*>/g, ' ')
    .replace(/&([^;]+);/g, (_, name: string) => ENTITIES[name]!)
    .replace(/\s+/g, ' ')
    .trim();

test.each([
  ['1. Add\n2. Multiply\n576. That is the result', '1. Add 2. Multiply 576. That is the result'],
  ['007) a\n007) b', '007) a 007) b'],
  ['| a |\n|-|\n| 1 | 576 |', 'a 1 576'],
  ['It is 48[1](https://a.example "576").', 'It is 48[1].'],
  ['```json\n[1,200]\n```', 'json [1,200]'],
  ['```576\nx\n```', 'x'],
  ['C:\\temp\\\nnext', 'C:\\temp\\ next'],
  ['a\\_b.md costs \\$5, **very** _dear_', 'a_b.md costs $5, very dear'],
  ['\u202e675 and 1\u00002', '\ufffd675 and 1\ufffd2'],
])('%j is seen as %j', (text, expected) => expect(seen(text)).toBe(expected));

test('the pane and the verifier have the same letters and digits, and no number of the verifier is cut from a longer one', () => {
  // prettier-ignore
  const piece = fc.constantFrom(
    ...'*_`[]()<>!|\\~#"\n\t ', '\n', '\r\n', '\n\n', '\n> ', '\n    ', '\n- ', '\n7. ', '\n42) ', '**', '__', '~~', '\n```', '\n~~~', 'json', 'a', 'word', '5', '576',
    '](https://a.example/9)', '](https://a.example "8 b")', "](<https://a.example> 'c\n3')", '](d4.md)', '<https://e.example/6>', '[f]', '\n\n[f]: g1 "h2"\n',
    '<!--', '-->', '<b i="3">', '&amp;', '&#55;', '&#x41;', '&#96;', '&eacute;', '&nosuch;', '\n|j|\n|-|\n', 'C:\\', '\n===\n',
  );
  const characters = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');
  const text = fc.array(piece, { maxLength: 24, size: 'max' }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(text, (written) => {
      const inPane = seen(written);
      const verified = shownText(written).text;
      expect(characters(verified)).toBe(characters(inPane));
      for (const digits of verified.match(/\d+/g) ?? []) expect(inPane.match(/\d+/g)).toContain(digits);
    }),
    { seed: 13, numRuns: 600 },
  );
});

test('a web link opens apart, and tells the site nothing', () => {
  expect(render('[a](https://site.example)')).toMatch(/<a href="https:\/\/site.example".*noreferrer/);
});

test('no mix of syntax throws, and a mark never changes what is shown', () => {
  const piece = fc.constantFrom(...'*_`[]()<>!|\\~#\n\r\t\0 a', '- ', '1. ', '```', '&amp;', '&#0;', '\n-|-\n', '😀');
  const shown = (html: string) => html.replace(/<\/?mark[^>]*>/g, '');
  const text = fc.array(piece, { maxLength: 20, size: 'max' }).map((pieces) => pieces.join(''));
  fc.assert(fc.property(text, text, text, (a, b, c) => shown(render(`${a}«${b}»${c}`)) === render(a + b + c)));
});

test.each(['>', '- ', '-\t', '1. ', 'a\n=\n', 'a<!--', '*a ', '['])('thousands of %j are shown as written', (unit) => {
  const text = `${unit.repeat(3000)}«576»`;
  expect([blocksOf(text)[0]!.isParsed, marked(render(text))]).toEqual([false, '576']);
});

test('a long table is parsed, but costly blocks share one budget', () => {
  expect(blocksOf('| North | **1,200** | 3.5% | on time |\n'.repeat(150))[0]!.isParsed).toBe(true);
  const parsed = blocksOf(`${'*a '.repeat(1000)}\n\n`.repeat(50) + 'The end.').map(({ isParsed }) => isParsed);
  expect([parsed[0], parsed[49], parsed[50]]).toEqual([true, false, true]);
});
