// The words by which a claim and a label say what a figure is of, and when.
import { stemmer } from 'stemmer';

/** Stands where a word that says nothing was, so that the terms on either side are not taken for one phrase. */
export const BREAK = '';

const FILLERS = new Set(
  `a an the and or but in on at to for from by with as than that this these those it its they their we our is are was were
  be been being has have had do does did will would which while also now then only just so some both each per vs versus
  about around nearly almost roughly approximately over under more less least most up down against compared comparison
  respectively overall same figure figures amount amounts amounted amounting value level number result results
  came come comes coming stood stand stands reached reach reaches reaching hit brought bring brings made posted reported
  reports recorded generated delivered earned achieved booked showed shows shown totaled totalled totaling totalling
  totals equalled equaled landed ran according table report company company's group firm record strong consolidated sequentially spent
  rose rise risen rising grew grow grown growing growth increase increased increases increasing climbed jumped surged
  fell fall fallen falling decline declined declining decrease decreased decreases drop dropped slipped higher lower
  change changed improved thousand thousands million millions billion billions m bn k mn percent percentage pct points
  dollars euros usd eur gbp year years yr annual annually yearly fiscal fy full quarter quarterly quarters month months
  week weeks half period ended ending end earlier prior previous last ago yoy first second third fourth
  three six nine twelve january february march april may june july august september october november december`.split(
    /\s+/,
  ),
);

/** Spellings of one thing. */
const SAME: [RegExp, string][] = [
  [/\br&d\b/g, 'research development'],
  [/\bsg&a\b/g, 'selling general administrative'],
  [/\bg&a\b/g, 'general administrative'],
  [/\beps\b/g, 'earnings per share'],
  [/\bopex\b/g, 'operating expenses'],
  [/\bcapex\b/g, 'capital expenditures'],
  [/\bcosts? of (?:net )?(?:revenues?|sales|goods sold)\b/g, 'cogs'],
  [/\b([yq])\/\1\b|\bqoq\b/g, 'at'],
  [/\b(?:net )?(?:revenues?|sales|turnover)\b/g, 'revenue'],
  [/\b(?:costs?|expenses?|expenditures?)\b/g, 'cost'],
  [/\b(net|operating|gross) (?:profits?|earnings(?! per)|loss(?:es)?)\b/g, '$1 income'],
  [/\b(?:a total of|in total)\b/g, 'at'],
  [/\bcurrent(?=[ -](?:year|quarter|period|month))/g, 'the'],
  [/\b(non|pre)[ -]/g, '$1'],
  [/\b(before|after)[ -](?:income )?tax(?:es)?\b/g, '$1tax'],
  [/['’]s\b/g, ' the'],
  [/\b(\p{L}{1,2})&(\p{L})\b/gu, '$1$2'],
  [/\bof\b|\b(?:q[1-4]|h[12]|fy ?\d+)\b/g, ''],
];

const stems = new Map<string, string>();
const MOST_STEMS = 50_000;

function stemOf(word: string): string {
  if (stems.size > MOST_STEMS) stems.clear();
  if (!stems.has(word)) stems.set(word, stemmer(word));
  return stems.get(word)!;
}

const ANY_SAME = new RegExp(SAME.map(([{ source }]) => source).join('|'), 'u');

/** A large table has many labels, and few of them need any of this. */
function spelled(text: string): string {
  const parted = /^[A-Z]?[a-z ]*$/.test(text)
    ? text
    : text
        .replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})|_/gu, ' ')
        .normalize('NFD')
        .replace(/\p{M}/gu, '');
  const plain = parted.toLowerCase();
  return ANY_SAME.test(plain) ? SAME.reduce((result, [pattern, same]) => result.replace(pattern, same), plain) : plain;
}

/** The terms in order, with breaks. A whole number counts where it goes with a word, as in "Level 3". */
export function phraseOf(text: string): string[] {
  const phrase: string[] = [];
  for (const token of spelled(text).match(/\p{L}+|(?<=\p{L}[ -]?)\d{1,3}(?![\d%]|[.,]\d)|[,;:|()\d]+/gu) ?? []) {
    const isWord = /\p{L}/u.test(token) && !FILLERS.has(token);
    const isName = /^\d{1,3}$/.test(token) && Boolean(phrase.at(-1));
    if (isWord || isName) phrase.push(stemOf(token));
    else if (phrase.at(-1) !== BREAK) phrase.push(BREAK);
  }
  return phrase;
}

export const termsOf = (text: string): string[] => phraseOf(text).filter(Boolean);

export const TOTAL = 'total';
const GENERIC = new Set(
  termsOf('total net operating revenue cost income profit loss earnings assets margin balance cogs'),
);

/** A term that many rows could go by. "Revenue" may be the total, or that of the product just spoken of. */
export const isGeneric = (term: string): boolean => GENERIC.has(term);
