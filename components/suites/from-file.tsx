import { useMutation } from '@tanstack/react-query';
import { LoaderCircle } from 'lucide-react';
import Link from 'next/link';
import { inMebibytes, LIMITS } from '@/lib/contract/limits';
import { DropZone } from '../ui/drop-zone';
import { Problems } from './problems';
import { SuiteForm, type SuiteDraft } from './suite-form';

async function readDraft(file: File): Promise<SuiteDraft> {
  if (file.size > LIMITS.suiteBytes)
    throw new Error(`It is over the limit of ${inMebibytes(LIMITS.suiteBytes)}. Split it up.`);
  // The parsers are large, and most visits need none.
  const { readTaskFile } = await import('@/lib/task-files/read');
  const read = readTaskFile(new Uint8Array(await file.arrayBuffer()), file.name);
  const suite = read.kind === 'suite' ? read.request : { tasks: [read.request], trials: 1 };
  return {
    origin: file.name,
    request: { name: file.name.replace(/(?<=.)\.\w+$/, ''), ...suite },
    describe: read.describe,
  };
}

const problemsOf = (error: Error): string[] =>
  'problems' in error && Array.isArray(error.problems) ? error.problems : [error.message];

export function FromFile() {
  const {
    mutate: read,
    data: draft,
    variables: file,
    error,
    isPending,
    reset,
  } = useMutation({ mutationFn: readDraft, gcTime: 0 });
  if (draft) return <SuiteForm draft={draft} onDiscard={reset} />;
  return (
    <div className="space-y-2">
      <DropZone
        label="Drop a file of tasks here, or choose one"
        note="CSV, YAML, JSON or JSON Lines. Nothing runs until you start it."
        onFiles={([first]) => read(first!)}
      />
      {isPending && (
        <p role="status" className="flex items-center gap-2 text-muted">
          <LoaderCircle className="animate-spin" /> Reading {file.name}…
        </p>
      )}
      {error && (
        <Problems
          headline={`${file.name} cannot be run. Correct it, and choose it again.`}
          problems={problemsOf(error)}
        />
      )}
      <p className="text-[13px] text-muted">
        In CSV a row is a task: a <code>message</code> column, and one for each criterion, such as{' '}
        <code>answer_contains</code>. Or{' '}
        <Link href="/tasks" className="link">
          tick tasks in the history
        </Link>
        .
      </p>
    </div>
  );
}
