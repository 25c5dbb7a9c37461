import { History } from 'lucide-react';
import { Button } from '../ui/button';

/** For a form that begins filled in, where old changes could be taken for what it began with. */
export function ResumedNotice({ onDiscard }: { onDiscard(): void }) {
  return (
    <div role="status" className="card flex flex-wrap items-center gap-2 py-2 pr-2 pl-4 text-[13px]">
      <History className="text-muted" />
      <p className="grow basis-48">This form holds changes that you made earlier and did not run.</p>
      <Button onClick={onDiscard}>Discard the changes</Button>
    </div>
  );
}
