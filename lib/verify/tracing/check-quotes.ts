import type { Trace } from '../../contract/verification';
import { filenameOf } from '../../text/paths';
import { counted, grouped, listed, quote, shorten } from '../../text/wording';
import type { Criterion, Reason } from '../criteria/quotes-supported';
import type { Finding, Findings } from '../finding';
import type { Examined } from '../record';
import { nearestTo } from './nearest';
import { nowhere, originIn } from './origins';
import { messagePassage, readPassages } from './passages';
import { findWording, type Found } from './quote-search';
import { MIN_WORDS, quotesIn, type Quote, type Version } from './quotes';
import { inDocument, withTraces, worthShowing, writingsOf } from './report';
import { WordIndex } from './word-index';
import { wordsOf } from './words';

const LONGEST_TEXT = 2000;
const MAX_NEAREST = 200;
const MAX_CAUTIONS = 20;

interface Checked extends Version {
  document: string | null;
  found: Found | null;
}

function searchIn(index: WordIndex): (quote: Quote) => Checked {
  const known = new Map<string, Found | null>();
  return ({ document, versions }) => {
    for (const version of versions) {
      if (!known.has(version.text)) known.set(version.text, findWording(index, version));
      const found = known.get(version.text);
      if (found) return { ...version, document, found };
    }
    return { ...versions.at(-1)!, document, found: null };
  };
}

function tracesOf(quotes: Checked[], index: WordIndex): Trace[] {
  let searches = 0;
  return worthShowing(quotes, ({ found }) => found !== null).map(({ found, span, document, words, ...version }) => {
    const text = shorten(version.text, LONGEST_TEXT);
    if (found) return { ...originIn(found.passage, found.span, text), span, document };
    const near = searches++ < MAX_NEAREST ? nearestTo(index, words) : null;
    const nearest = near && { ...originIn(near.passage, near.span, text, 0), found: false };
    return { ...nowhere(text), span, document, ...(nearest && { nearest }) };
  });
}

function elisionOf({ text, found }: Checked): string[] {
  const changes = [
    ...(found?.skipped.length
      ? [
          `leaves out ${listed(
            found.skipped.map((words) => quote(words, 310)),
            10,
          )}`,
        ]
      : []),
    ...(found?.added.length ? [`puts in ${listed(found.added.map((words) => shorten(words)))}`] : []),
  ];
  return changes.length ? [`${quote(text)} ${changes.join(', and ')}.`] : [];
}

function checkFound(quotes: Checked[], index: WordIndex, record: Examined): Finding<Reason> {
  const missing = quotes.filter(({ found }) => !found);
  const part = {
    label: 'The quotes',
    expected: 'each is in a file that was read',
    observed: quotes.length
      ? `${grouped(quotes.length - missing.length)} of ${grouped(quotes.length)} found`
      : 'no quotes',
    ...withTraces(tracesOf(quotes, index), record),
  };
  if (missing.length) {
    const names = listed(
      missing.map(({ text, document }) => quote(text) + inDocument(document)),
      3,
    );
    const unread = record.callsTo('read_source').some(({ ok }) => ok) ? '' : ' No file was read.';
    return { ...part, failure: 'quote_not_found', says: `Not found in what was read: ${names}.${unread}` };
  }
  const elisions = [...new Set(quotes.flatMap(elisionOf))].slice(0, MAX_CAUTIONS);
  return {
    ...part,
    says: quotes.length ? 'Every quote is in a file that was read.' : 'There is no quote to trace.',
    cautions: elisions.length ? [{ code: 'elided', message: elisions.join(' ') }] : [],
  };
}

/** A quote that is repeated counts once, and words in brackets do not make one. */
function checkCount(least: number, quotes: Checked[]): Finding<Reason> {
  const counting = quotes.filter(({ found, verbatim }) => found && (verbatim >= MIN_WORDS || !found.added.length));
  const count = new Set(counting.map(({ words }) => words.join(' '))).size;
  const part = { label: 'Quotes from a file', expected: `at least ${grouped(least)}`, observed: grouped(count) };
  const come = `${count ? counted(count, 'quote', 'different quotes') : 'No quote'} of three or more words ${count > 1 ? 'come' : 'comes'} from a file`;
  if (count >= least) return { ...part, says: least > 1 ? `${come}.` : '' };
  const isExplained = quotes.length >= least && quotes.some(({ found }) => !found);
  return { ...part, failure: 'too_few_quotes', says: isExplained ? '' : `${come}; at least ${grouped(least)} must.` };
}

export function checkQuotesSupported({ min_quotes = 1 }: Criterion, record: Examined): Findings<Reason> {
  const passages = readPassages(record);
  const written = writingsOf(record).flatMap(quotesIn);
  const words = written.flatMap(({ versions }) =>
    versions.flatMap((version) => [...version.words, ...version.runs.flat()]),
  );

  const paths = [...passages.map(({ source }) => source!), ...record.documents().map(({ name }) => name)];
  const filenames = new Set(paths.flatMap((path) => [path, filenameOf(path)]).map((name) => wordsOf(name).join(' ')));
  const inMessage = searchIn(new WordIndex([messagePassage(record)], words));
  const isOwnPassage = (quoted: Quote) => {
    const { found, words } = inMessage(quoted);
    return !(found && !found.added.length) && !filenames.has(words.join(' '));
  };

  const index = new WordIndex(passages, words);
  const quotes = written.filter(isOwnPassage).map(searchIn(index));
  return [checkFound(quotes, index, record), checkCount(min_quotes, quotes)];
}
