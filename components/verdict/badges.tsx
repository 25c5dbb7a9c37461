// Only `verified` is green, and a colour never stands without an icon and a word.
import clsx from 'clsx';
import {
  Ban,
  Check,
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CircleX,
  Clock,
  LoaderCircle,
  Scale,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import { hasEnded, type Execution, type Status } from '@/lib/contract/task';
import { STATUS_WORDS } from '@/lib/contract/words';
import { Tag } from '../ui/layout';

export const TONES = {
  pass: 'bg-pass-soft text-pass',
  fail: 'bg-fail-soft text-fail',
  caution: 'bg-caution-soft text-caution',
  neutral: 'bg-subtle text-muted',
};

export interface Look {
  icon: LucideIcon;
  tone: keyof typeof TONES;
}

export const STATUS_LOOKS: Record<Status, Look> = {
  queued: { icon: Clock, tone: 'neutral' },
  running: { icon: LoaderCircle, tone: 'neutral' },
  verified: { icon: CircleCheck, tone: 'pass' },
  verification_failed: { icon: CircleX, tone: 'fail' },
  unverified: { icon: CircleMinus, tone: 'neutral' },
  execution_failed: { icon: TriangleAlert, tone: 'caution' },
  cancelled: { icon: Ban, tone: 'neutral' },
};

export function Badge({ icon: Icon, tone, children }: Look & { children: string }) {
  return (
    <span
      className={clsx(
        'inline-flex h-6 shrink-0 items-center gap-1.5 rounded-full pr-2.5 pl-2 text-xs font-medium whitespace-nowrap',
        TONES[tone],
      )}
    >
      <Icon className={clsx('size-3.5!', Icon === LoaderCircle && 'animate-spin')} />
      {children}
    </span>
  );
}

export const StatusBadge = ({ status }: { status: Status }) => (
  <Badge {...STATUS_LOOKS[status]}>{STATUS_WORDS[status]}</Badge>
);

/** Beside a verdict that rests on a judge. */
const JudgedBadge = () => (
  <Badge icon={Scale} tone="neutral">
    Judged by a model
  </Badge>
);

/** The same in a list. */
export const JudgedTag = () => (
  <Tag>
    <Scale className="size-3!" /> judged <span className="max-sm:sr-only">by a model</span>
  </Tag>
);

function ExecutionBadge({ state }: Pick<Execution, 'state'>) {
  if (state === 'completed')
    return (
      <Badge icon={Check} tone="neutral">
        Execution completed
      </Badge>
    );
  return <StatusBadge status={state === 'failed' ? 'execution_failed' : state} />;
}

interface Ending {
  status: Status;
  state: Execution['state'];
  isJudged: boolean;
}

/** Finishing and succeeding are different facts. */
export function TwoBadges({ status, state, isJudged }: Ending) {
  const isVerdict = status === 'verified' || status === 'verification_failed' || status === 'unverified';
  return (
    <span className="flex flex-wrap gap-1.5">
      <ExecutionBadge state={state} />
      {isVerdict ? (
        <StatusBadge status={status} />
      ) : (
        <Badge icon={CircleDashed} tone="neutral">
          {hasEnded(status) ? 'No verdict' : 'No verdict yet'}
        </Badge>
      )}
      {isVerdict && isJudged && <JudgedBadge />}
    </span>
  );
}

/** `passed` is undefined while there is no result. */
export function PassIcon({ passed, className }: { passed: boolean | undefined; className?: string }) {
  if (passed === undefined)
    return <CircleDashed role="img" aria-label="Not checked" className={clsx('text-muted', className)} />;
  const Icon = passed ? CircleCheck : CircleX;
  return (
    <Icon
      role="img"
      aria-label={passed ? 'Passed' : 'Failed'}
      className={clsx(passed ? 'text-pass' : 'text-fail', className)}
    />
  );
}
