import Link from 'next/link';
import type { Suite } from '@/lib/contract/suites';
import { counted, grouped } from '@/lib/text/wording';
import { TimeAgo } from '../ui/time';
import { SuiteBadge } from './suite-badge';

function standing({ status, finished, total, results }: Suite): string {
  if (status === 'running') return `${grouped(finished)} of ${grouped(total)} ended`;
  const verified = results.reduce((sum, { counts }) => sum + (counts.verified ?? 0), 0);
  return `${grouped(verified)} of ${grouped(total)} verified`;
}

export function SuiteRows({ suites }: { suites: Suite[] }) {
  return (
    <ul aria-label="Suites" className="divide-y">
      {suites.map((suite) => (
        <li key={suite.id}>
          <Link
            href={`/suites/${suite.id}`}
            prefetch={false}
            className="grid grid-cols-[1fr_auto] items-center gap-x-4 gap-y-1 px-4 py-2.5 text-[13px] -outline-offset-2 hover:bg-subtle md:grid-cols-[6.5rem_1fr_11rem_11rem_6.5rem]"
          >
            <span className="flex">
              <SuiteBadge status={suite.status} />
            </span>
            <span className="order-1 truncate text-sm font-medium md:order-none">{suite.name}</span>
            <span className="order-1 tabular-nums md:order-none">{standing(suite)}</span>
            <span className="hidden truncate text-muted md:block">
              {counted(suite.results.length, 'model')}, {counted(suite.trials, 'trial')}
            </span>
            <span className="text-right text-muted">
              <TimeAgo at={suite.created_at} />
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
