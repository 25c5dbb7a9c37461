'use client';

import Link from 'next/link';
import { useState, useSyncExternalStore } from 'react';
import { useTask } from '@/lib/client/live-task';
import { NoModelNotice } from '../models/no-model-notice';
import { PageHeading } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Loading } from '../ui/states';
import { TabList, Tabs } from '../ui/tabs';
import { useQueryString } from '../ui/use-query-string';
import { CriteriaEditor } from './criteria-editor';
import { asDraft, rerunDraft, type Draft } from './draft';
import { ExampleBar } from './example-bar';
import { summaryRequest } from './examples';
import { JsonEditor } from './json-editor';
import { FoldedSettings, RunSettings } from './run-settings';
import { MessageField, TaskForm } from './task-form';
import { ToolSettings } from './tool-settings';
import { useDraft } from './use-draft';

const EMPTY: Draft = { message: '' };

function Composer({ name, initial }: { name: string; initial: Draft }) {
  const state = useDraft(name, initial);
  const [query, update] = useQueryString();
  const [examplesLoaded, setExamplesLoaded] = useState(0);
  // Text that does not parse has no form to show.
  const view = state.unparsed !== null || query.get('view') === 'json' ? 'json' : 'form';
  return (
    <>
      {initial === EMPTY && <ExampleBar state={state} onLoad={() => setExamplesLoaded(examplesLoaded + 1)} />}
      <Tabs.Root value={view} onValueChange={(next) => update({ view: next === 'json' ? next : null })}>
        <TaskForm
          state={state}
          action="Run"
          footer={
            <TabList
              label="View"
              tabs={[
                ['form', 'Form'],
                ['json', 'JSON'],
              ]}
            />
          }
        >
          <Tabs.Content key={`form ${state.revision}`} value="form" tabIndex={-1} className="divide-y outline-none">
            <MessageField label="Message" placeholder="What should be done?" rows={3} />
            <CriteriaEditor />
            <RunSettings />
            <ToolSettings />
            <FoldedSettings />
          </Tabs.Content>
          <Tabs.Content value="json" tabIndex={-1} className="outline-none">
            <JsonEditor key={examplesLoaded} />
          </Tabs.Content>
        </TaskForm>
      </Tabs.Root>
    </>
  );
}

const neverChanges = () => () => {};

export function NewTask() {
  const [query] = useQueryString();
  const [rerunOf, source] = [query.get('rerun'), query.get('source')];
  const fresh = source
    ? { name: `source.${source}`, initial: asDraft(summaryRequest([source])) }
    : { name: 'new', initial: EMPTY };
  const original = useTask(rerunOf);
  // The draft is in the browser's storage, which the server cannot draw.
  const isInBrowser = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  return (
    <div className="mx-auto max-w-3xl space-y-5">
      {rerunOf ? (
        <>
          <PageHeading
            title="Edit and rerun"
            lead={
              <>
                This makes a new task;{' '}
                <Link href={`/tasks/${rerunOf}`} className="link">
                  the original
                </Link>{' '}
                keeps its verdict.
              </>
            }
          />
          <Loaded query={original} what="the original task">
            {({ task }) => <Composer key={task.id} name={`rerun.${task.id}`} initial={rerunDraft(task)} />}
          </Loaded>
        </>
      ) : (
        <>
          <PageHeading
            title="New task"
            lead="Say what to do and what must be true. Proofrun checks the evidence, not the model’s word."
          />
          <NoModelNotice />
          {isInBrowser ? <Composer key={fresh.name} {...fresh} /> : <Loading what="the composer" rows={6} />}
        </>
      )}
    </div>
  );
}
