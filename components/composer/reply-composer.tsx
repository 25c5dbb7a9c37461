import { ListChecks } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { Task } from '@/lib/contract/task';
import { Button } from '../ui/button';
import { CriteriaEditor } from './criteria-editor';
import { asList, CRITERIA, replyDraft, valueAt } from './draft';
import { RunSettings } from './run-settings';
import { MessageField, TaskForm } from './task-form';
import { ToolSettings } from './tool-settings';
import { useDraft } from './use-draft';

export function ReplyComposer({ task }: { task: Task }) {
  const state = useDraft(
    `reply.${task.id}`,
    useMemo(() => replyDraft(task), [task]),
  );
  const [isExpanded, setExpanded] = useState(() => asList(valueAt(state.draft, CRITERIA)).length > 0);
  const expand = !isExpanded && (
    <Button onClick={() => setExpanded(true)}>
      <ListChecks /> Criteria and model
    </Button>
  );
  return (
    <TaskForm state={state} action="Send" footer={expand}>
      <div key={state.revision} className="divide-y">
        <MessageField label="Your reply" placeholder="Ask a follow-up…" rows={1} />
        {isExpanded && <CriteriaEditor />}
        {isExpanded && <RunSettings />}
        {isExpanded && <ToolSettings />}
      </div>
    </TaskForm>
  );
}
