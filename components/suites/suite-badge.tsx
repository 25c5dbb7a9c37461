import { Check } from 'lucide-react';
import type { Suite } from '@/lib/contract/suites';
import { Badge, StatusBadge } from '../verdict/badges';

/** Never green: a suite that finished may have verified nothing. */
export function SuiteBadge({ status }: Pick<Suite, 'status'>) {
  if (status !== 'finished') return <StatusBadge status={status} />;
  return (
    <Badge icon={Check} tone="neutral">
      Finished
    </Badge>
  );
}
