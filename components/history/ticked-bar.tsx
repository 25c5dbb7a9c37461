import { Layers } from 'lucide-react';
import Link from 'next/link';
import { counted } from '@/lib/text/wording';
import { Button, buttonStyle } from '../ui/button';

/** Their ids travel in a URL. */
export const MOST_TICKED = 100;

export function TickedBar({ ids, onClear }: { ids: string[]; onClear(): void }) {
  if (!ids.length) return null;
  return (
    <div className="card sticky bottom-4 mx-auto flex w-fit flex-wrap items-center gap-2 py-2 pr-2 pl-4 shadow-lg">
      <p role="status" className="tabular-nums">
        {counted(ids.length, 'task')} ticked{ids.length >= MOST_TICKED && '. For more, use a file.'}
      </p>
      <Button variant="quiet" onClick={onClear}>
        Untick
      </Button>
      <Link href={`/suites?tasks=${ids.join(',')}`} prefetch={false} className={buttonStyle('primary')}>
        <Layers /> Run as a suite
      </Link>
    </div>
  );
}
