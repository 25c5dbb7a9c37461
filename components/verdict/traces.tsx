import { diffWords } from 'diff';
import { FIGURE_PROBLEMS, type Origin, type Trace } from '@/lib/contract/verification';
import { shorten } from '@/lib/text/wording';
import { PROBLEM_WORDS } from '@/lib/verify/criteria/problems';
import { ClaimDetails } from './claim-details';
import { standingOf } from './claims';
import { traceId } from './marks';
import { OriginDetails, OriginLine, QUOTED, whereFrom } from './origin';

/** The source's words, with what the quote changed struck out and what it should have said underlined. */
function NearestPassage({ quoted, nearest }: { quoted: string; nearest: Origin }) {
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

/** What the source has instead. Version 1 of the rules names no problem, and gives this only for a quote. */
function Nearest({ trace: { text, why, problem = 'quote_not_found' }, nearest }: { trace: Trace; nearest: Origin }) {
  if (problem === 'quote_not_found') return <NearestPassage quoted={text} nearest={nearest} />;
  const isFigure = FIGURE_PROBLEMS.some((one) => one === problem);
  const has = isFigure ? <span className="font-medium">{shorten(nearest.text, 400)}</span> : 'these words';
  const wasSaid = isFigure && why?.includes(nearest.text);
  return (
    <div className="pl-5">
      <p>
        {!wasSaid && <>The source has {has} · </>}
        <span className="text-muted">{whereFrom({ ...nearest, found: true })}</span>
      </p>
      <OriginDetails origin={nearest} />
    </div>
  );
}

/** A failed calculation says more by where it is from than by its problem. */
function problemOf({ problem, basis }: Trace): string | undefined {
  return problem && !(problem === 'not_found' && basis === 'calculation') ? PROBLEM_WORDS[problem] : undefined;
}

function TraceDetails({ trace }: { trace: Trace }) {
  const standing = standingOf(trace);
  if (standing) return <ClaimDetails trace={trace} standing={standing} />;
  return (
    <>
      <OriginLine origin={trace} document={trace.document} problem={problemOf(trace)} />
      {trace.why && <p className="pl-5">{trace.why}</p>}
      {trace.nearest && <Nearest trace={trace} nearest={trace.nearest} />}
      {trace.chain?.map((step, at) => (
        <div key={at} style={{ paddingLeft: `${Math.min(step.depth, 5) * 1.25}rem` }}>
          <OriginLine origin={step} />
        </div>
      ))}
    </>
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
          <TraceDetails trace={trace} />
        </li>
      ))}
    </ul>
  );
}
