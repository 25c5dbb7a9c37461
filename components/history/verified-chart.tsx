import { useStats } from '@/lib/client/tasks';
import type { Stats } from '@/lib/contract/history';
import { counted, grouped } from '@/lib/text/wording';
import { reasonInWords } from '@/lib/verify/words';
import { percent, StatusBar } from '../verdict/status-bar';

const MOST_REASONS = 4;

function Reasons({ reasons }: Pick<Stats, 'reasons'>) {
  if (!reasons.length) return <p className="text-muted">None of them failed.</p>;
  return (
    <ul className="space-y-1.5 text-[13px]">
      {reasons.slice(0, MOST_REASONS).map(({ reason, count }) => (
        <li key={reason} className="grid grid-cols-[1fr_25%_2.5rem] items-center gap-3">
          <span className="truncate">{reasonInWords(reason)}</span>
          <span
            aria-hidden
            className="h-1.5 rounded-full bg-edge"
            style={{ width: `${(100 * count) / reasons[0]!.count}%` }}
          />
          <span className="text-right tabular-nums">{grouped(count)}</span>
        </li>
      ))}
    </ul>
  );
}

export function VerifiedChart() {
  const { data: stats } = useStats();
  if (!stats?.total) return null;
  const verified = stats.counts.verified ?? 0;
  return (
    <section
      aria-label="How many were verified"
      className="card grid divide-y md:grid-cols-[3fr_2fr] md:divide-x md:divide-y-0"
    >
      <div className="space-y-3 p-4">
        <p className="flex flex-wrap items-baseline gap-x-2 text-muted">
          <span className="text-3xl font-semibold tracking-tight text-ink tabular-nums">
            {percent(verified / stats.total)}
          </span>
          verified: {grouped(verified)} of the last {counted(stats.total, 'task')} that ended
        </p>
        <StatusBar counts={stats.counts} total={stats.total} />
      </div>
      <div className="p-4">
        <h2 className="mb-2 text-[13px] text-muted">Commonest reasons why not</h2>
        <Reasons reasons={stats.reasons} />
      </div>
    </section>
  );
}
