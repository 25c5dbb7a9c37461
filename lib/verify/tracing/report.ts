// What the two tracing criteria have in common: the texts that they check, and how they report traces.
import type { DocumentFormat } from '../../contract/documents';
import type { Caution, Trace } from '../../contract/verification';
import { listed } from '../../text/wording';
import type { Finding } from '../finding';
import type { Examined } from '../record';

/** The answer, or the last version of a document, as the pages show it. */
export interface Writing {
  document: string | null;
  format: DocumentFormat;
  content: string;
}

export const writingsOf = (record: Examined): Writing[] => [
  { document: null, format: 'markdown', content: record.answer },
  ...record.documents().map(({ name, format, shown }) => ({ document: name, format, content: shown().text })),
];

export const MAX_TRACES = 5000;

/** Every item is checked, but only so many are shown: first those that were not found. */
export function worthShowing<Item>(items: Item[], isFound: (item: Item) => boolean): Item[] {
  if (items.length <= MAX_TRACES) return items;
  const kept = new Set([...items.filter((item) => !isFound(item)), ...items.filter(isFound)].slice(0, MAX_TRACES));
  return items.filter((item) => kept.has(item));
}

/** The traces, with the evidence behind them and the spans to mark in the answer. */
export function withTraces(traces: Trace[], record: Examined): Pick<Finding<never>, 'traces' | 'spans' | 'evidence'> {
  const missing = traces.filter(({ found }) => !found);
  const ids = new Set(
    traces
      .flatMap((trace) => [trace, ...(trace.chain ?? []), ...(trace.nearest ? [trace.nearest] : [])])
      .map(({ evidence_id }) => evidence_id),
  );
  const names = new Set(traces.map(({ document }) => document));
  for (const { name, evidence } of record.documents()) if (names.has(name)) ids.add(evidence.id);
  return {
    traces: traces.map((trace) => ({ ...trace, span: record.asWritten(trace.span, trace.document) })),
    spans: (missing.length ? missing : traces).filter(({ document }) => document === null).map(({ span }) => span),
    evidence: record.evidence.filter(({ id }) => ids.has(id)),
  };
}

export const inDocument = (document: string | null): string => (document === null ? '' : ` in ${document}`);

/** One caution for all the items that it is about, or none. */
export const cautionAbout = (code: string, lead: string, items: string[]): Caution[] =>
  items.length ? [{ code, message: `${lead}: ${listed(items)}.` }] : [];
