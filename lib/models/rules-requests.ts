// What `builtin/rules` can find in a message.
import { asciiDigits } from '../text/digits';
import { FUNCTIONS, isBareNumber, tryParseExpression } from '../text/expression';
import { nameKey } from '../text/paths';
import { asWholeName } from '../text/phrases';

const WORDED_OPERATORS: [RegExp, string][] = [
  [/\b\d{4}-\d\d-\d\d\b|\b\d\d?\/\d\d?\/\d{4}\b/g, 'date'],
  [/(?<=[\d)] )(?:times|multiplied by)\b|(?<=% )of\b/gi, '*'],
  [/(?<=[\d)] )divided by\b/gi, '/'],
  [/(?<=[\d)] )plus\b/gi, '+'],
  [/(?<=[\d)] )minus\b/gi, '-'],
];
const ARITHMETIC = new RegExp(
  String.raw`(?<![\p{L}\d])(?:\b(?:${FUNCTIONS.join('|')})(?=\()|\de[-+]?\d|[\d.,()+\-*/^%×÷−²³$€£ \t]|(?<=[\d)] ?)x(?= ?[\d(]))+`,
  'giu',
);

/** The run, then the run less the brackets and punctuation of the sentence around it. */
function* trimmings(run: string): Generator<string> {
  const trimmed = run.replace(/^[-*] (?=\S)|^[\s,*/)]+|^\.\s/, '').replace(/(?<![\s.,*(-])[\s.,*(-]+$/, '');
  yield trimmed;
  yield trimmed.replace(/^\(|\)$/g, '');
  yield trimmed.replace(/^\(/, '');
  yield trimmed.replace(/\)$/, '');
}

/** The longest stretch of the message that is a calculation. */
export function findExpression(message: string): string | undefined {
  const text = WORDED_OPERATORS.reduce((current, [words, sign]) => current.replace(words, sign), asciiDigits(message));
  const calculations = (text.match(ARITHMETIC) ?? [])
    .filter((run) => /\d/.test(run))
    .flatMap((run) => [run, ...run.split(/[.,] /)].flatMap((part) => [...trimmings(part)]))
    .filter((source) => {
      const expression = tryParseExpression(source);
      return expression && !isBareNumber(expression);
    });
  return calculations.sort((a, b) => b.length - a.length)[0]?.trim();
}

const FILE_LIKE =
  /(?<![^\s"'“‘`(<[])[^\s"'“”‘’`()<>[\]]+\.(?:txt|md|csv|tsv|json|ya?ml|log|html?|xml|pdf|docx|xlsx)(?![\w/])/i;

/** The longest path of a source that the message names, else the first thing that looks like one. */
export async function findPath(message: string, knownPaths: () => Promise<string[]>): Promise<string | undefined> {
  if (!/\.[a-z]\w{0,7}\b/i.test(message)) return undefined;
  const text = nameKey(message).replaceAll('\\', '/');
  const named = (await knownPaths()).filter((path) => {
    const start = text.indexOf(nameKey(path));
    const isTail = /\w\/$/.test(text.slice(Math.max(0, start - 2), start));
    return start >= 0 && !isTail && asWholeName(text, { start, end: start + nameKey(path).length });
  });
  return named.sort((a, b) => b.length - a.length)[0] ?? FILE_LIKE.exec(message)?.[0];
}
