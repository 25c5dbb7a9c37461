import clsx from 'clsx';
import Link from 'next/link';
import type { Case } from '@/lib/contract/suites';
import { STATUS_WORDS } from '@/lib/contract/words';
import { grouped } from '@/lib/text/wording';
import { reasonInWords } from '@/lib/verify/words';
import { STATUS_LOOKS, StatusBadge, TONES } from '../verdict/badges';

type Run = Case['runs'][number];

const MOST_RUNS = 12;

const inWords = ({ status, reason }: Run) =>
  reason ? `${STATUS_WORDS[status]}: ${reasonInWords(reason)}` : STATUS_WORDS[status];

function RunLink({ run, trial }: { run: Run; trial: number }) {
  const { icon: Icon, tone } = STATUS_LOOKS[run.status];
  const label = `Trial ${trial}, ${inWords(run)}`;
  return (
    <Link
      href={`/tasks/${run.id}`}
      prefetch={false}
      aria-label={label}
      title={label}
      className={clsx('grid size-6 place-items-center rounded-md hover:ring-1', TONES[tone])}
    >
      <Icon className={clsx('size-3.5!', run.status === 'running' && 'animate-spin')} />
    </Link>
  );
}

function OnlyRun({ run: { id, status, reason } }: { run: Run }) {
  return (
    <Link href={`/tasks/${id}`} prefetch={false} className="group flex flex-wrap items-center gap-x-2 gap-y-1">
      <StatusBadge status={status} />
      {reason && <span className="text-muted group-hover:underline">{reasonInWords(reason)}</span>}
    </Link>
  );
}

export function CaseCell({ of: { runs, trials, verified, cancelled, pending, has_criteria } }: { of: Case }) {
  const score = has_criteria ? `${grouped(verified)} of ${grouped(trials)} verified` : STATUS_WORDS.unverified;
  const summary = cancelled ? `${score}, ${grouped(cancelled)} cancelled` : score;
  if (!runs[0]) {
    const ended = cancelled === trials ? STATUS_WORDS.cancelled : `${summary}; runs deleted`;
    return <span className="leading-6 text-muted">{pending ? 'Waiting' : ended}</span>;
  }
  if (trials === 1) return <OnlyRun run={runs[0]} />;
  const numbered = runs.map((run, index) => ({ run, trial: index + 1 }));
  // Where not all fit, those that were not verified are the ones to look at.
  const shown = numbered
    .toSorted((a, b) => Number(a.run.status === 'verified') - Number(b.run.status === 'verified'))
    .slice(0, MOST_RUNS)
    .sort((a, b) => a.trial - b.trial);
  const reason = runs.find((run) => run.reason)?.reason;
  return (
    <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
      <span className="flex flex-wrap items-center gap-1">
        {shown.map(({ run, trial }) => (
          <RunLink key={run.id} run={run} trial={trial} />
        ))}
        {runs.length > shown.length && <span className="text-muted">+{grouped(runs.length - shown.length)}</span>}
      </span>
      <span className="tabular-nums">{summary}</span>
      {reason && <span className="text-xs text-muted">{reasonInWords(reason)}</span>}
    </div>
  );
}
