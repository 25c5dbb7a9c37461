import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import type { TaskRequestInput } from '@/lib/api/task-request';
import { Button } from '../ui/button';
import { asDraft, type Draft } from './draft';
import { EXAMPLES } from './examples';
import { SummaryExample } from './summary-example';
import type { DraftState } from './use-draft';

const CHIP = 'h-7 rounded-full border bg-surface px-3 text-[13px] hover:border-edge hover:bg-subtle';

export function ExampleBar({ state: { draft, replace }, onLoad }: { state: DraftState; onLoad(): void }) {
  const [own, setOwn] = useState<Draft | null>(null);
  const [loaded, setLoaded] = useState<Draft | null>(null);

  function show(next: Draft) {
    replace(next);
    onLoad();
  }
  function load(request: TaskRequestInput) {
    if (draft !== loaded && draft.message) setOwn(draft);
    const example = { ...asDraft(request), ...(draft.model && { model: draft.model }) };
    setLoaded(example);
    show(example);
  }

  return (
    <div role="group" aria-label="Examples" className="flex flex-wrap items-center gap-1.5">
      <span className="mr-1 text-[13px] text-muted">Try an example</span>
      {EXAMPLES.map((example) => (
        <button key={example.title} type="button" onClick={() => load(example.request)} className={CHIP}>
          {example.title}
        </button>
      ))}
      <SummaryExample
        onLoad={load}
        trigger={
          <button type="button" className={CHIP}>
            Summarise a file with traced figures
          </button>
        }
      />
      {own && own !== draft && draft === loaded && (
        <Button variant="quiet" onClick={() => show(own)}>
          <Undo2 /> Back to my draft
        </Button>
      )}
    </div>
  );
}
