import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { Markdown } from './markdown';

/** A claim stands between « and », and a mark between ‹ and ›. In the result, a tag is ⚑ and a link is in { }. */
function drawn(written: string) {
  const spansOf = (pattern: RegExp) =>
    [...written.matchAll(pattern)].map(({ 0: whole, index }) => {
      const offset = (at: number) => written.slice(0, at).replace(/[«»‹›]/g, '').length;
      return { start: offset(index), end: offset(index + whole.length) };
    });
  const claims = spansOf(/«[^»]*»/g).map((span, at) => ({ ...span, standing: 'supported', noteId: `n${at}` }));
  const marks = spansOf(/‹[^›]*›/g).map((span) => ({ ...span, passed: false, href: '#a' }));
  return renderToStaticMarkup(<Markdown text={written.replace(/[«»‹›]/g, '')} marks={marks} claims={claims} />)
    .replace(/<button.*?<\/button>/g, '⚑')
    .replace(/<label[^>]*>(.*?)<\/label>/gs, '«$1»')
    .replace(/<mark[^>]*>(.*?)<\/mark>/g, '‹$1›')
    .replace(/<a [^>]*>(.*?)<\/a>/g, '{$1}')
    .replace(/<[^>]*>/g, '');
}

test.each([
  ['two in a line', '«It rains.» «It is cold.» Why?', '«It rains.»⚑ «It is cold.»⚑ Why?'],
  ['one that ends in hidden marks', '«It is **cold.**» Why?', '«It is »«cold.»⚑ Why?'],
  ['a row of a table', '| a | b |\n|-|-|\n«| Oslo | cold |»', 'ab«Oslo»«cold»⚑'],
  ['a failed figure in it', '«It is ‹4› degrees.»', '«It is »‹{4}›« degrees.»⚑'],
  ['a quote over two', '«He said ‹No.» «Never›.»', '«He said »‹{No.}›⚑‹{ }›‹{Never}›«.»⚑'],
  ['one that ends in a link', '«It is [‹4› below](https://a.example)»', '«It is »{‹4› below}⚑'],
  ['one that goes on after a link', '«[Oslo](https://a.example) is cold.»', '{Oslo}« is cold.»⚑'],
])('a claim has one tag: %s', (_, written, expected) => {
  expect(drawn(written)).toBe(expected);
});

test('a claim in a later block has its tag', () => {
  expect(drawn(`${'word '.repeat(500)}\n\n«It is **cold**»\n\nWhy?`)).toMatch(/word«It is »«cold»⚑Why\?$/);
});
