import { useRemoveProvider } from '@/lib/client/models';
import { useSuiteList } from '@/lib/client/suites';
import { useTaskList } from '@/lib/client/tasks';
import { listed, quote } from '@/lib/text/wording';
import { Button } from '../ui/button';
import { Confirm } from '../ui/dialog';
import { CautionNote } from '../verdict/parts';

/** Of each list, the newest are looked at. */
const limit = 200;

function WorkUnderWay({ provider }: { provider: string }) {
  const suites = useSuiteList({ limit }).data?.suites ?? [];
  const running = useTaskList({ status: 'running', limit }).data?.tasks ?? [];
  const queued = useTaskList({ status: 'queued', limit }).data?.tasks ?? [];

  const usesIt = ({ model }: { model: string }) => model.startsWith(`${provider}/`);
  const names = suites
    .filter(({ status, results }) => status === 'running' && results.some(usesIt))
    .map(({ name }) => quote(name, 60));
  if (names.length) return <CautionNote>{`A running suite is using it: ${listed(names, 3)}.`}</CautionNote>;
  return [...running, ...queued].some(usesIt) && <CautionNote>A task that has not ended is using it.</CautionNote>;
}

export function RemoveProvider({ id }: { id: string }) {
  const removal = useRemoveProvider();
  return (
    <Confirm
      trigger={
        <Button variant="quiet" className="-mr-2 ml-auto" aria-label={`Remove ${id}`}>
          Remove
        </Button>
      }
      title={`Remove ${id}?`}
      description="Tasks and suites that still need its models will fail. Those that have ended keep their results."
      action="Remove"
      onConfirm={() => removal.mutateAsync(id)}
    >
      <WorkUnderWay provider={id} />
    </Confirm>
  );
}
