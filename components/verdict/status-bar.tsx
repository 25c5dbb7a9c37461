import { ENDED_STATUSES, type Status } from '@/lib/contract/task';
import { STATUS_WORDS } from '@/lib/contract/words';
import { grouped } from '@/lib/text/wording';
import { STATUS_LOOKS } from './badges';

const FILLS = { pass: 'bg-pass', fail: 'bg-fail', caution: 'bg-caution', neutral: 'bg-edge' };
const INKS = { pass: 'text-pass', fail: 'text-fail', caution: 'text-caution', neutral: 'text-muted' };

/** How `total` tasks ended, as a bar and its legend. Those that have not ended leave it empty. */
export function StatusBar({ counts, total }: { counts: Partial<Record<Status, number>>; total: number }) {
  const shares = ENDED_STATUSES.filter((status) => counts[status]).map((status) => ({
    status,
    count: counts[status]!,
    ...STATUS_LOOKS[status],
  }));
  return (
    <div className="space-y-3">
      <div aria-hidden className="flex h-2 gap-0.5 overflow-hidden rounded-full bg-subtle">
        {shares.map(({ status, count, tone }) => (
          <div key={status} className={FILLS[tone]} style={{ width: `${(100 * count) / total}%` }} />
        ))}
      </div>
      <ul className="flex flex-wrap gap-x-4 gap-y-1 text-[13px]">
        {shares.map(({ status, count, tone, icon: Icon }) => (
          <li key={status} className="flex items-center gap-1.5">
            <Icon className={`size-3.5! ${INKS[tone]}`} />
            <span className="text-muted">{STATUS_WORDS[status]}</span>{' '}
            <span className="tabular-nums">{grouped(count)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Rounded down, so that 100% means all. */
export const percent = (share: number): string => `${Math.floor(share * 100 + 1e-9)}%`;
