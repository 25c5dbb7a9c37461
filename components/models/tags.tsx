import { Cloud, Laptop, Plug, Unplug } from 'lucide-react';
import { Tag } from '../ui/layout';
import { Badge } from '../verdict/badges';

export function LocalityTag({ local }: { local: boolean }) {
  const Icon = local ? Laptop : Cloud;
  return (
    <Tag>
      <Icon className="size-3!" />
      {local ? 'Local' : 'Remote'}
    </Tag>
  );
}

export const ReachableBadge = ({ reachable }: { reachable: boolean }) => (
  <Badge icon={reachable ? Plug : Unplug} tone={reachable ? 'neutral' : 'caution'}>
    {reachable ? 'Reachable' : 'Not reachable'}
  </Badge>
);
