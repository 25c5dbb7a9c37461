import fc from 'fast-check';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { affordable, isCheapToParse, splitBlocks } from './blocks';
import { Markdown } from './markdown';

/** Renders a text with a mark on what stands between « and ». */
function render(written: string) {
  const marks = [{ start: written.indexOf('«'), end: written.indexOf('»') - 1, passed: true, title: '' }];
  return renderToStaticMarkup(<Markdown text={written.replace(/[«»]/g, '')} marks={marks} />);
}
const marked = (html: string) => [...html.matchAll(/<mark[^>]*>([^<]*)/g)].map(([, text]) => text).join('|');

test.each([
  ['It is **«576»**.', '576'],
  ['«5**7**6»', '5|7|6'],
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
  expect([splitBlocks(text).length, marked(render(text))]).toEqual([2, 'one|two']);
});

test('a text is not cut inside fenced code', () => {
  expect(splitBlocks(`\`\`\`\n${'a'.repeat(2000)}\n\`\`\`js\n\nb\n\`\`\``)).toHaveLength(1);
  expect(splitBlocks(`\`\`\`inline\`\`\` ${'a'.repeat(2000)}\n\nb`)).toHaveLength(2);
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
])('%s stays text', (text) => {
  const html = render(text);
  expect(html).not.toMatch(/<(?:a|img|script|em|ol)\b/);
  expect(html.replace(/<[^>]*>/g, '')).toBe(text.replaceAll('<', '&lt;').replaceAll('>', '&gt;'));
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
  expect([isCheapToParse(text), marked(render(text))]).toEqual([false, '576']);
});

test('a long table is parsed, but costly blocks share one budget', () => {
  expect(isCheapToParse('| North | **1,200** | 3.5% | on time |\n'.repeat(150))).toBe(true);
  const parsed = affordable([...Array<string>(50).fill('*a '.repeat(1000)), 'The end.']);
  expect([parsed[0], parsed[49], parsed[50]]).toEqual([true, false, true]);
});
