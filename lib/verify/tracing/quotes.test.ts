import { expect, test } from 'vitest';
import { textAt } from '../../text/span';
import { quotesIn } from './quotes';

const quoted = (content: string) =>
  quotesIn({ document: null, format: 'markdown', content }).map(({ versions }) => textAt(content, versions[0].span));

const words = (count: number) => Array(count).fill('w').join(' ');

// prettier-ignore
test.each<[string, string[]]>([
  // Marks
  ['" a b c " and « d e f ». Then more', ['a b c', 'd e f']],
  ['"a b c\n\nd e f', ['a b c']],
  ['"a b c\n\nd e f" g', ['a b c\n\nd e f']],
  ['"a b c\n- "d e f"', ['a b c', 'd e f']],
  ['So "a b c', ['a b c']],
  ['"a b\n\nc\n\nd e f" g', ['a b\n\nc\n\nd e f']],
  ['"a “b 27” c d" e', ['a “b 27” c d']],
  ['“a b 27” c “d e f”', ['a b 27', 'd e f']],
  ['“a b » c d” e', ['a b » c d']],
  ['« a b “c d” e » f', ['a b “c d” e']],
  ['“a b “c d” e” f g h', ['a b “c d” e']],
  ['"a b c" d e f" g h i', ['a b c']],
  ['"a b 27"\n\nc d e" f', ['a b 27']],
  ['A 27"wide screen on sale', []],
  ['Ditto " a b c', []],
  ['a" b c d" e', []],
  ['a ” b c d" e', []],
  ['Home » a b c', []],
  ['"a - b" and "明年不会"', []],
  // Code
  ['```\n``` js\n"a b c"\n``` \n"d e f"', ['d e f']],
  // Block quotes
  ['"a b c"\n\n> d e f\n\n"g h i"', ['a b c', 'd e f', 'g h i']],
  ['> a b c\r\n> d e f', ['a b c\r\n> d e f']],
  ['> a b c\n>\n> d e f', ['a b c', 'd e f']],
  ['> a b c\n\n> — d e f', ['a b c', '— d e f']],
  ['> 1. a b c\n> 2. d e f', ['a b c', 'd e f']],
  ['> a b c\n> - d e f\n> - g h i', ['a b c', 'd e f', 'g h i']],
  ['> a b c\n> — d e f\n> g h i', ['a b c\n> — d e f\n> g h i']],
  ['> a b c\n> — d e f\n> "g h i"', ['a b c', 'g h i']],
  [`> a b c\n> — ${words(20)}`, ['a b c']],
  [`> a b c\n> — ${words(21)}`, [`a b c\n> — ${words(21)}`]],
  ['> a b c.\nd e f', ['a b c.']],
  ['> a b c  \nd e f', ['a b c  \nd e f']],
  ['> Then a b c\nd e f', ['Then a b c\nd e f']],
  ['> a. b c\nd e f', ['a. b c\nd e f']],
  ['> a b c\nD e f', ['a b c']],
  ['> "a b c," she said, "d e"', ['a b c,']],
  ['> "a b c," she explained, "d e f"', ['a b c,', 'd e f']],
  ['> "a b c" - "d e f" or more', ['"a b c" - "d e f" or more']],
  ['> "a b" - c d', ['"a b" - c d']],
  ['> x y "a b c"', ['x y "a b c"']],
  [`> "a b c" - ${words(20)}`, ['a b c']],
  [`> "a b c" - ${words(21)}`, [`"a b c" - ${words(21)}`]],
  ['> The chair said, "a b c"', ['a b c']],
  ['> "a b c", minutes.md', ['a b c']],
  ['> "a b c" Source: the minutes', ['a b c']],
  ['> "a b c"\n> **Ada Byron**, head of sales', ['a b c']],
  ['> "a b c"\n>\n> Ada Byron, head of sales\n\nNext.', ['a b c']],
  ['> "a b c"\n>\n> Ada Byron, our head, has left.', ['a b c', 'Ada Byron, our head, has left.']],
  ['> a b c\n>\n> Ada Byron, head of sales', ['a b c', 'Ada Byron, head of sales']],
])('%j quotes %j', (content, passages) => expect(quoted(content)).toEqual(passages));
