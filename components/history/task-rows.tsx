import Link from 'next/link';
import type { TaskSummary } from '@/lib/contract/history';
import { reasonInWords } from '@/lib/contract/words';
import { Tag } from '../ui/layout';
import { TimeAgo } from '../ui/time';
import { StatusBadge } from '../verdict/badges';
import { MOST_TICKED } from './ticked-bar';

interface Props {
  tasks: TaskSummary[];
  ticked: string[];
  onTick(ticked: string[]): void;
}

export function TaskRows({ tasks, ticked, onTick }: Props) {
  const toggle = (id: string) => onTick(ticked.includes(id) ? ticked.filter((other) => other !== id) : [...ticked, id]);
  return (
    <ul aria-label="Tasks" className="divide-y">
      {tasks.map(({ id, name, message, status, reason, model, reply_to, rerun_of, created_at }) => (
        <li key={id} className="flex hover:bg-subtle has-checked:bg-subtle">
          <label className="flex shrink-0 cursor-pointer items-center pr-2 pl-4">
            <input
              type="checkbox"
              aria-label={`Tick ${name ?? message}`}
              checked={ticked.includes(id)}
              disabled={ticked.length >= MOST_TICKED && !ticked.includes(id)}
              onChange={() => toggle(id)}
              className="size-4 accent-ink"
            />
          </label>
          <Link
            href={`/tasks/${id}`}
            prefetch={false}
            className="grid grow grid-cols-[1fr_auto] items-center gap-x-4 gap-y-1 py-2.5 pr-4 pl-2 -outline-offset-2 md:grid-cols-[10.5rem_1fr_11rem_6.5rem]"
          >
            <span className="flex">
              <StatusBadge status={status} />
            </span>
            <span className="order-last col-span-2 flex flex-wrap items-center gap-x-2 md:order-none md:col-span-1 md:flex-nowrap">
              <span className="truncate font-medium">{name ?? message}</span>
              {reply_to && <Tag>reply</Tag>}
              {rerun_of && <Tag>rerun</Tag>}
              {reason && <span className="shrink-0 text-[13px] text-muted">{reasonInWords(reason)}</span>}
            </span>
            <span className="hidden truncate text-[13px] text-muted md:block">{model}</span>
            <span className="text-right text-[13px] text-muted">
              <TimeAgo at={created_at} />
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
