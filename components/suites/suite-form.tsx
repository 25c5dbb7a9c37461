import { Play } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useId, useRef, useState, type SyntheticEvent } from 'react';
import { v4 as randomId } from 'uuid';
import type { SuiteRequest } from '@/lib/api/suite-request';
import { ApiError } from '@/lib/client/api';
import { useStartSuite } from '@/lib/client/suites';
import type { Issue } from '@/lib/contract/errors';
import { LIMITS } from '@/lib/contract/limits';
import { MAX_CONCURRENCY } from '@/lib/contract/suites';
import { counted, grouped } from '@/lib/text/wording';
import { Button } from '../ui/button';
import { ErrorText } from '../ui/states';
import { ModelPicker } from './model-picker';
import { Problems } from './problems';

export interface SuiteDraft {
  /** Completes “3 tasks from…”. */
  origin: string;
  request: Omit<SuiteRequest, 'tasks'> & { tasks: object[] };
  describe(issue: Issue): string;
}

function RunCount({ tasks, models, trials }: { tasks: number; models: number; trials: number }) {
  if (!Number.isInteger(trials) || trials < 1) return <ErrorText>Trials must be a whole number, from 1.</ErrorText>;
  const runs = tasks * (models || 1) * trials;
  if (runs > LIMITS.suiteRuns)
    return (
      <ErrorText>
        That is {grouped(runs)} runs, and the limit is {grouped(LIMITS.suiteRuns)} a suite.
      </ErrorText>
    );
  const factors = [counted(tasks, 'task'), models && counted(models, 'model'), counted(trials, 'trial')];
  return (
    <p role="status" className="text-muted tabular-nums">
      {factors.filter(Boolean).join(' × ')} = <span className="font-medium text-ink">{counted(runs, 'run')}</span>
    </p>
  );
}

interface CountFieldProps {
  label: string;
  hint: string;
  value: string;
  max: number;
  required?: boolean;
  placeholder?: string;
  onChange(value: string): void;
}

function CountField({ label, hint, onChange, ...input }: CountFieldProps) {
  const hintId = useId();
  return (
    <div className="space-y-1.5">
      <label className="grid gap-1.5">
        <span className="font-medium">{label}</span>
        <input
          type="number"
          min={1}
          aria-describedby={hintId}
          onChange={({ target }) => onChange(target.value)}
          className="control w-32"
          {...input}
        />
      </label>
      <p id={hintId} className="text-[13px] text-muted">
        {hint}
      </p>
    </div>
  );
}

export function SuiteForm({
  draft: { origin, request, describe },
  onDiscard,
}: {
  draft: SuiteDraft;
  onDiscard(): void;
}) {
  const [name, setName] = useState(request.name);
  const [models, setModels] = useState(request.models ?? []);
  const [trials, setTrials] = useState(String(request.trials));
  const [concurrency, setConcurrency] = useState(String(request.concurrency ?? ''));
  const { mutate, error, isPending, isSuccess } = useStartSuite();
  const router = useRouter();
  const keys = useRef(new Map<string, string>());
  const tasks = request.tasks.length;

  function start(event: SyntheticEvent) {
    event.preventDefault();
    const choices = {
      name: name.trim() || undefined,
      models: models.length ? models : undefined,
      trials: Number(trials),
      concurrency: concurrency ? Number(concurrency) : undefined,
    };
    // Sent again after a lost reply, the same choices keep their key, and so make no second suite.
    const chosen = JSON.stringify(choices);
    const key = keys.current.get(chosen) ?? randomId();
    keys.current.set(chosen, key);
    mutate({ request: { ...request, ...choices }, key }, { onSuccess: ({ id }) => router.push(`/suites/${id}`) });
  }

  return (
    <form aria-label="New suite" onSubmit={start} className="card divide-y">
      <h2 className="px-4 py-3 font-medium">
        New suite{' '}
        <span className="font-normal text-muted">
          of {counted(tasks, 'task')} from {origin}
        </span>
      </h2>
      <div className="grid gap-x-8 gap-y-4 p-4 md:grid-cols-2">
        <div className="space-y-4">
          <label className="grid gap-1.5">
            <span className="font-medium">Name</span>
            <input
              autoFocus
              maxLength={300}
              value={name}
              onChange={({ target }) => setName(target.value)}
              className="control"
            />
          </label>
          <CountField
            label="Trials"
            required
            max={Math.floor(LIMITS.suiteRuns / (tasks * (models.length || 1)))}
            value={trials}
            onChange={setTrials}
            hint="How often each task runs on each model. Several trials tell reliable from lucky."
          />
          <CountField
            label="Concurrency"
            placeholder="Automatic"
            max={MAX_CONCURRENCY}
            value={concurrency}
            onChange={setConcurrency}
            hint="The most runs at once. Left empty, runs go one at a time on each MCP server whose state a task sets up or checks. Set it above 1 only if no two runs touch the same record."
          />
        </div>
        <ModelPicker named={request.models ?? []} picked={models} onChange={setModels} />
      </div>
      {error && (
        <div className="p-4">
          {error instanceof ApiError && error.issues.length ? (
            <Problems headline="The suite was not started." problems={error.issues.map((issue) => describe(issue))} />
          ) : (
            <ErrorText>{error.message}</ErrorText>
          )}
        </div>
      )}
      <div className="flex flex-wrap items-center gap-2 px-4 py-3">
        <RunCount tasks={tasks} models={models.length} trials={Number(trials)} />
        <div className="ml-auto flex gap-2">
          <Button variant="quiet" onClick={onDiscard}>
            Discard
          </Button>
          <Button type="submit" variant="primary" disabled={isPending || isSuccess}>
            <Play /> Start
          </Button>
        </div>
      </div>
    </form>
  );
}
