import { diffWords } from 'diff';
import type { Origin, Trace } from '@/lib/contract/verification';
import { shorten } from '@/lib/text/wording';
import { PassIcon } from './badges';
import { traceId } from './marks';

function whereFrom({ found, basis, source, location, evidence_id }: Origin): string {
  const evidence = evidence_id ? ` (${evidence_id})` : '';
  if (basis === 'calculation') return `${found ? 'calculated' : 'calculated from a number with no source'}${evidence}`;
  if (basis === 'message') return 'from the message';
  if (basis === 'constant') return 'needs no source';
  return basis ? [source, location].filter(Boolean).join(', ') + evidence : 'no source found';
}

const QUOTED = 'mt-1 border-l-2 border-edge pl-2.5 whitespace-pre-wrap';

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

function OriginLine({ origin, note }: { origin: Origin; note?: string | null }) {
  return (
    <div className="flex items-start gap-1.5">
      <PassIcon passed={origin.found} className="mt-0.5 size-3.5!" />
      <div>
        <p>
          <span className="font-medium">{shorten(origin.text, 400)}</span>{' '}
          <span className="text-muted">
            {note && `in ${note} `}· {whereFrom(origin)}
          </span>
        </p>
        <Excerpt {...origin} />
      </div>
    </div>
  );
}

/** The source's words, with what the quote changed struck out and what it should have said underlined. */
function Nearest({ quoted, nearest }: { quoted: string; nearest: Origin }) {
  const excerpt = nearest.excerpt ?? '';
  const passage = nearest.match ? excerpt.slice(nearest.match.start, nearest.match.end) : excerpt;
  return (
    <div className="pl-5">
      <p className="text-muted">
        The nearest passage, in {whereFrom(nearest)}. Struck words are only in the quote; underlined ones only in the
        file.
      </p>
      <p className={QUOTED}>
        {diffWords(shorten(quoted, 2000), passage, { ignoreCase: true }).map(({ added, removed, value }, index) => {
          if (removed)
            return (
              <del key={index} className="bg-fail-soft text-fail">
                {value}
              </del>
            );
          return added ? (
            <ins key={index} className="font-semibold">
              {value}
            </ins>
          ) : (
            value
          );
        })}
      </p>
    </div>
  );
}

/** A mark in the text links to its row here, which needs no script. What was not traced comes first. */
export function Traces({ traces, criterion }: { traces: Trace[] | undefined; criterion: number }) {
  if (!traces?.length) return null;
  const rows = [...traces.entries()].sort(([, a], [, b]) => Number(a.found) - Number(b.found));
  return (
    <ul
      aria-label="Traces"
      tabIndex={0}
      className="relative max-h-80 divide-y overflow-y-auto rounded-md border text-[13px] print:max-h-none"
    >
      {rows.map(([index, trace]) => (
        <li
          key={index}
          id={traceId(criterion, index)}
          className="space-y-1.5 px-3 py-2 -outline-offset-2 target:bg-subtle target:outline-2"
        >
          <OriginLine origin={trace} note={trace.document} />
          {trace.nearest && <Nearest quoted={trace.text} nearest={trace.nearest} />}
          {trace.chain?.map((step, at) => (
            <div key={at} style={{ paddingLeft: `${Math.min(step.depth, 5) * 1.25}rem` }}>
              <OriginLine origin={step} />
            </div>
          ))}
        </li>
      ))}
    </ul>
  );
}
