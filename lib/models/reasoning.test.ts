import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ReasoningSplitter } from './reasoning';

function split(chunks: Iterable<string>) {
  let live = '';
  const splitter = new ReasoningSplitter((offset, text) => (live = live.slice(0, offset) + text));
  for (const chunk of chunks) splitter.push(chunk);
  splitter.end();
  return { answer: splitter.answer, live, reasoning: splitter.reasoning.trim() };
}

test.each([
  ['<think>a</think>\n\nb', 'b', 'a'],
  ['\n<think>a</think>\n\nb', 'b', 'a'],
  ['<thinking>a</thinking>b', 'b', 'a'],
  ['<|channel>thought\na<channel|>b', 'b', 'a'],
  ['a</think> b', 'b', 'a'],
  ['b <think>a</think>c', 'b c', 'a'],
  ['<think>a', '', 'a'],
  ['1 < 2 <b> <thin', '1 < 2 <b> <thin', ''],
  ['Use `<think>` and `</think>`.', 'Use `<think>` and `</think>`.', ''],
  ['[THINK]a[/THINK]b [1]', 'b [1]', 'a'],
  ['<thought>a</thought><reasoning>b</reasoning>c', 'c', 'ab'],
  ['<|channel|>analysis a<|channel|>final<|message|>b', 'b', 'a'],
  ['<a><reasoning>b</reasoning></a>', '<a><reasoning>b</reasoning></a>', ''],
  ['Use (<thought>). End with </reasoning> then.', 'Use (<thought>). End with </reasoning> then.', ''],
  ['<think>a</reasoning>b</think>c', 'c', 'a</reasoning>b'],
  ['It says `576`</think>580', '580', 'It says `576`'],
  ['It says "576"</think>580', '580', 'It says "576"'],
  ['```\n576\n```</think>580', '580', '```\n576\n```'],
  ['```\n576</think>580', '580', '```\n576'],
  ['It ends with "</think>", so 576.', 'It ends with "</think>", so 576.', ''],
  ['Models open with a <think> tag.', 'Models open with a <think> tag.', ''],
  ['It is 580. <think>or 576', 'It is 580. ', 'or 576'],
  ['```xml\n<thinking>a</thinking>\n```\n<think>b</think>', '```xml\n<thinking>a</thinking>\n```\n', 'b'],
])('%j has the answer %j, wherever it is cut', (text, answer, reasoning) => {
  const cuts = [...text].map((_, at) => [text.slice(0, at), text.slice(at)]);
  for (const chunks of [[...text], ...cuts]) expect(split(chunks)).toEqual({ answer, live: answer, reasoning });
});

test('chunking changes nothing', () => {
  const piece = fc.constantFrom(
    '<think>',
    '</think>',
    '<|channel>thought',
    '<channel|>',
    '<',
    '</',
    'think',
    'ing',
    '>',
    '`',
    '"',
    '\n',
    '[THINK]',
    ' ',
    'a',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), fc.integer({ min: 1, max: 9 }), (pieces, size) => {
      const text = pieces.join('');
      const whole = split([text]);
      expect(split(text.match(new RegExp(`.{1,${size}}`, 'gs')) ?? [])).toEqual({ ...whole, live: whole.answer });
    }),
  );
});
