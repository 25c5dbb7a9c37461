import { CURRENCY_CODE } from './labels';
import { matchAt } from './span';

const DASH = String.raw`(?:[-−–‐‑‒﹣－]|&minus;|(?:\\text)?\{[-−]\})`;
const CURRENCY = String.raw`(?:[A-Z]{0,2}\\?\p{Sc}|${CURRENCY_CODE}) ?`;
const MARKUP = String.raw`(?:\\[,!;]|[\u2009\u2060])?(?:[*_\x60]{0,3}|\\(?:boxed|text(?:bf)?|math(?:bf|rm))\{)`;
/** What may stand between a sign and its digits. */
const LEAD_IN = String.raw`${MARKUP}(?:${CURRENCY}\}?${MARKUP})?`;

const DASH_BEFORE = new RegExp(String.raw`(?<=(${DASH}${LEAD_IN}))`, 'uy');
const SPACED_MINUS_BEFORE = new RegExp(
  String.raw`(?<=(?:^|[=≈(:{]|\bis) ?(− ${LEAD_IN})|(?:[=≈({] ?|(?:^| )\$)(- ${LEAD_IN}))`,
  'muy',
);
const WORD_BEFORE = new RegExp(
  String.raw`(?<=((?:\b(?<!non-)(?:(minus)|negative) |[负負]|マイナス|零下)${LEAD_IN}))`,
  'iuy',
);
/** After one of these a dash subtracts, or joins a range. */
const OPERAND_BEFORE =
  /(?<=(?:[\p{Script=Latin}\p{Script=Cyrillic}\d)\]}%°\ufffc-]|\d ?[€£]|[\d%]\*\*)(?<!\\[a-z]{2,8}))/uy;
/** "10 minus 5" and "10 apples minus 5" subtract; "3 is minus 5" does not. */
const MINUEND_BEFORE =
  /(?<=[\d)%][*_]{0,3} (?:(?!(?:is|was|equals?|gives|makes|leaves|to|or|and|at|by|times|plus) )\p{L}{1,20} )?)/iuy;

/** Where the minus sign of the numeral at `start` begins, or null when it has none. */
export function minusSignBefore(text: string, start: number): number | null {
  const dash = matchAt(DASH_BEFORE, text, start)?.[1];
  if (dash) return matchAt(OPERAND_BEFORE, text, start - dash.length) ? null : start - dash.length;

  const spaced = matchAt(SPACED_MINUS_BEFORE, text, start);
  if (spaced) return start - (spaced[1] ?? spaced[2]!).length;

  const [, word, minus] = matchAt(WORD_BEFORE, text, start) ?? [];
  if (!word || (minus && matchAt(MINUEND_BEFORE, text, start - word.length))) return null;
  return start - word.length;
}
