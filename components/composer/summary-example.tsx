import { useState, type ReactNode } from 'react';
import type { TaskRequestInput } from '@/lib/api/task-request';
import { useSources } from '@/lib/client/sources';
import { SourceList } from '../sources/source-list';
import { Uploader } from '../sources/uploader';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Loaded } from '../ui/loaded';
import { summaryRequest } from './examples';

function FileChoice({ onChoose }: { onChoose(paths: string[]): void }) {
  const [paths, setPaths] = useState<string[]>([]);
  const toggle = (path: string) =>
    setPaths(paths.includes(path) ? paths.filter((one) => one !== path) : [...paths, path]);
  return (
    <>
      <Uploader onStored={(path) => setPaths((chosen) => [...new Set([...chosen, path])])} />
      <div className="rounded-lg border">
        <Loaded query={useSources()} what="the files">
          {({ sources }) => <SourceList multiple files={sources} selected={paths} onSelect={toggle} />}
        </Loaded>
      </div>
      <div className="flex justify-end">
        <Button variant="primary" disabled={!paths.length} onClick={() => onChoose(paths)}>
          Use {paths.length > 1 ? 'these files' : 'this file'}
        </Button>
      </div>
    </>
  );
}

export function SummaryExample({ trigger, onLoad }: { trigger: ReactNode; onLoad(request: TaskRequestInput): void }) {
  const [isOpen, setOpen] = useState(false);
  function choose(paths: string[]) {
    onLoad(summaryRequest(paths));
    setOpen(false);
  }
  return (
    <Dialog
      open={isOpen}
      onOpenChange={setOpen}
      trigger={trigger}
      title="Which files?"
      description="Each figure in the summary must come from them."
    >
      <FileChoice onChoose={choose} />
    </Dialog>
  );
}
