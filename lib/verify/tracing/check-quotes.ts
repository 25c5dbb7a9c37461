import { QUOTE_PROBLEMS, type Trace } from '../../contract/verification';
import { filenameOf } from '../../text/paths';
import { textAt } from '../../text/span';
import { counted, grouped, listed, quote, shorten } from '../../text/wording';
import type { Criterion, Reason } from '../criteria/quotes-supported';
import type { Finding, Findings } from '../finding';
import type { Examined } from '../record';
import { nearestTo } from './nearest';
import { nowhere, originIn } from './origins';
import { messagePassage, readPassages } from './passages';
import { faultsOf, type Fault } from './quote-faults';
import { findWording, type Found } from './quote-search';
import { MIN_WORDS, quotesIn, type Quote, type Version } from './quotes';
import { inDocument, withTraces, worthShowing, writingsOf } from './report';
import { WordIndex } from './word-index';
import { wordsOf } from './words';

const LONGEST_TEXT = 2000;
const MAX_NEAREST = 200;
const MAX_CAUTIONS = 20;
const MAX_NAMED = 3;

interface Searched extends Version {
  document: string | null;
  found: Found | null;
}

interface Checked extends Searched {
  fault: Fault | null;
}

function searchIn(index: WordIndex): (quote: Quote) => Searched {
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
  return worthShowing(quotes, ({ fault }) => !fault).map(({ found, fault, span, document, words, ...version }) => {
    const text = shorten(version.text, LONGEST_TEXT);
    const origin = found && originIn(found.passage, found.span, text);
    if (origin && !fault) return { ...origin, span, document };
    const near = !origin && searches++ < MAX_NEAREST ? nearestTo(index, words) : null;
    const nearest = near ? originIn(near.passage, near.span, text, 0) : origin;
    const evidence_id = origin?.evidence_id ?? null;
    return {
      ...nowhere(text),
      evidence_id,
      span,
      document,
      ...fault,
      ...(nearest && { nearest: { ...nearest, found: false } }),
    };
  });
}

function elisionOf({ text, found }: Checked): string[] {
  if (!found) return [];
  const skipped = found.gaps.map((gap) => quote(textAt(found.passage.text, gap).trim(), 310));
  const changes = [
    ...(skipped.length ? [`leaves out ${listed(skipped, 10)}`] : []),
    ...(found.added.length ? [`puts in ${listed(found.added.map((words) => shorten(words)))}`] : []),
  ];
  return changes.length ? [`${quote(text)} ${changes.join(', and ')}.`] : [];
}

const named = ({ text, document }: Checked) => quote(text) + inDocument(document);

function explain(failed: Checked[], record: Examined): string {
  const missing = failed.filter(({ found }) => !found);
  const unread = record.callsTo('read_source').some(({ ok }) => ok) ? '' : ' No file was read.';
  const misused = failed.filter(({ found }) => found).slice(0, MAX_NAMED);
  return [
    ...(missing.length ? [`Not found in what was read: ${listed(missing.map(named), MAX_NAMED)}.${unread}`] : []),
    ...new Set(misused.map((quoted) => `${named(quoted)} is in a file. ${quoted.fault!.why}`)),
  ].join(' ');
}

function checkFound(quotes: Checked[], index: WordIndex, record: Examined): Finding<Reason> {
  const failed = quotes.filter(({ fault }) => fault);
  const part = {
    label: 'The quotes',
    expected: 'each agrees with a file that was read',
    observed: quotes.length
      ? `${grouped(quotes.length - failed.length)} of ${grouped(quotes.length)} traced`
      : 'no quotes',
    ...withTraces(tracesOf(quotes, index), record),
  };
  const failure = QUOTE_PROBLEMS.find((problem) => failed.some(({ fault }) => fault!.problem === problem));
  if (failure) return { ...part, failure, says: explain(failed, record) };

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
  const searched = written.filter(isOwnPassage).map(searchIn(index));
  const faults = faultsOf(searched, record, passages);
  const quotes = searched.map((quoted, at) => ({ ...quoted, fault: faults[at]! }));
  return [checkFound(quotes, index, record), checkCount(min_quotes, quotes)];
}
