import type { Origin } from '@/lib/contract/verification';
import { quote, shorten } from '@/lib/text/wording';
import { PassIcon } from './badges';

export function whereFrom({ found, basis, source, location, evidence_id }: Origin): string {
  const evidence = evidence_id ? ` (${evidence_id})` : '';
  if (basis === 'calculation') return `${found ? 'calculated' : 'calculated from a number with no source'}${evidence}`;
  if (basis === 'recomputed') return 'worked out again by Proofrun';
  if (basis === 'message') return 'from the message';
  if (basis === 'constant') return 'needs no source';
  return basis ? [source, location].filter(Boolean).join(', ') + evidence : 'no source found';
}

export const QUOTED = 'mt-1 border-l-2 border-edge pl-2.5 whitespace-pre-wrap';

function Excerpt({ excerpt, match }: Origin) {
  if (!excerpt) return null;
  const { start, end } = match ?? { start: 0, end: 0 };
  return (
    <p className={QUOTED}>
      {excerpt.slice(0, start)}
      {match && <b className="font-semibold underline underline-offset-2">{excerpt.slice(start, end)}</b>}
      {excerpt.slice(end)}
    </p>
  );
}

/** Where it stands: its place in a table, its line or formula, and the query that gave it. */
export function OriginDetails({ origin }: { origin: Origin }) {
  const { row, column, query } = origin;
  const cell = [row && `Row ${quote(row)}`, column && `${row ? 'column' : 'Column'} ${quote(column)}`].filter(Boolean);
  return (
    <>
      {cell.length > 0 && <p>{cell.join(', ')}</p>}
      <Excerpt {...origin} />
      {query && (
        <p className="mt-1 whitespace-pre-wrap">
          <span className="text-muted">From the query</span>{' '}
          <code className="font-mono text-xs">{shorten(query, 2000)}</code>
        </p>
      )}
    </>
  );
}

interface Props {
  origin: Origin;
  document?: string | null;
  /** Said instead of where it is from. */
  problem?: string;
}

export function OriginLine({ origin, document, problem }: Props) {
  return (
    <div className="flex items-start gap-1.5">
      <PassIcon passed={origin.found} className="mt-0.5 size-3.5!" />
      <div>
        <p>
          <span className="font-medium">{shorten(origin.text, 400)}</span>{' '}
          <span className="text-muted">{document && `in ${document} `}· </span>
          <span className={problem ? 'text-fail' : 'text-muted'}>{problem ?? whereFrom(origin)}</span>
        </p>
        <OriginDetails origin={origin} />
      </div>
    </div>
  );
}
