import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { nowhere } from '@/lib/verify/tracing/origins';
import { Traces } from './traces';

const markupOf = (trace) =>
  renderToStaticMarkup(<Traces traces={[{ span: { start: 0, end: 1 }, document: null, ...trace }]} criterion={0} />);
const textOf = (trace) =>
  markupOf(trace)
    .replaceAll('</p>', '\n')
    .replace(/<[^>]*>/g, '')
    .trim()
    .split('\n');

const cell = {
  ...nowhere('19,188'),
  found: true,
  basis: 'source',
  source: 'a.txt',
  location: 'line 9',
  excerpt: 'Freight 22,314 19,188',
  row: 'Freight',
  column: '2024',
};

test('a figure shows its row and column', () => {
  expect(textOf(cell)).toEqual(['19,188 · a.txt, line 9', 'Row “Freight”, column “2024”', 'Freight 22,314 19,188']);
});

test('a failed figure stands beside the source’s', () => {
  const trace = {
    ...nowhere('$19.2M'),
    problem: 'wrong_label',
    why: 'It is of 2024.',
    nearest: { ...cell, found: false },
  };
  expect(textOf(trace)).toEqual([
    '$19.2M · the source has it in another row or column',
    'It is of 2024.',
    'The source has 19,188 · a.txt, line 9',
    'Row “Freight”, column “2024”',
    'Freight 22,314 19,188',
  ]);
});

test('the source’s figure is not said twice', () => {
  const trace = { ...nowhere('19,188 billion'), problem: 'wrong_scale', why: 'The source has 19,188.', nearest: cell };
  expect(textOf(trace).slice(1, 3)).toEqual(['The source has 19,188.', 'a.txt, line 9']);
});

test('a query is shown, as text', () => {
  expect(textOf({ ...cell, query: 'select 1 where a <b' }).at(-1)).toBe('From the query select 1 where a &lt;b');
});

test('a recomputed figure shows its formula and operands', () => {
  const trace = {
    ...nowhere('3,126'),
    found: true,
    basis: 'recomputed',
    excerpt: '22,314 − 19,188 = 3,126',
    chain: [{ ...cell, depth: 1 }],
  };
  expect(textOf(trace)).toEqual(['3,126 · worked out again by Proofrun', trace.excerpt, ...textOf(cell)]);
});

test('a quote that version 1 of the rules did not find is still compared word by word', () => {
  const nearest = { ...cell, found: false, excerpt: 'we do not agree' };
  expect(markupOf({ ...nowhere('we do agree'), nearest })).toMatch(/<ins[^>]*>not/);
});
