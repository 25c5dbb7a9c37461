import { usePickedTasks } from '@/lib/client/suites';
import { describeIssue, type Issue } from '@/lib/contract/errors';
import type { Task } from '@/lib/contract/task';
import { quote } from '@/lib/text/wording';
import { rerunDraft } from '../composer/draft';
import { Loaded } from '../ui/loaded';
import { SuiteForm, type SuiteDraft } from './suite-form';

function draftOf(tasks: Task[]): SuiteDraft {
  function describe(issue: Issue) {
    const [, index, path = ''] = /^tasks\[(\d+)\]\.?(.*)/.exec(issue.path) ?? [];
    const task = tasks[Number(index)];
    return task
      ? `${quote(task.name ?? task.message, 60)}: ${describeIssue({ ...issue, path })}`
      : describeIssue(issue);
  }
  const requests = tasks.map((task) => ({ ...rerunDraft(task), rerun_of: undefined }));
  return { origin: 'the history', request: { name: 'From the history', tasks: requests, trials: 1 }, describe };
}

export function FromHistory({ ids, onDiscard }: { ids: string[]; onDiscard(): void }) {
  return (
    <Loaded query={usePickedTasks(ids)} what="the ticked tasks">
      {(tasks) => <SuiteForm draft={draftOf(tasks)} onDiscard={onDiscard} />}
    </Loaded>
  );
}
