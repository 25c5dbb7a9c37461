'use client';

import { Inbox, SearchX } from 'lucide-react';
import Link from 'next/link';
import { useEffect, useState } from 'react';
import { useStats, useTaskList } from '@/lib/client/tasks';
import { Button, buttonStyle } from '../ui/button';
import { PageHeading } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Pager } from '../ui/pager';
import { Notice } from '../ui/states';
import { useQueryString } from '../ui/use-query-string';
import { useSettled } from '../ui/use-settled';
import { rememberFilters } from './address';
import { Filters } from './filters';
import { TaskRows } from './task-rows';
import { TickedBar } from './ticked-bar';
import { VerifiedChart } from './verified-chart';

export function History() {
  const [query, update] = useQueryString();
  const filters = {
    q: useSettled(query.get('q')),
    status: query.get('status'),
    model: query.get('model'),
    cursor: query.get('cursor'),
  };
  const list = useTaskList(filters);
  const [ticked, setTicked] = useState<string[]>([]);
  useEffect(() => rememberFilters(query.toString()), [query]);

  const clear = () => update({ q: null, status: null, model: null, cursor: null });
  const empty = Object.values(filters).some(Boolean) ? (
    <Notice icon={SearchX} title="No task matches" advice="Try fewer words, or another status.">
      <Button onClick={clear}>Clear the filters</Button>
    </Notice>
  ) : (
    <Notice icon={Inbox} title="No tasks yet" advice="Every task that you run is kept here, with its evidence.">
      <Link href="/" className={buttonStyle('primary')}>
        Run a task
      </Link>
    </Notice>
  );

  return (
    <div className="space-y-4">
      <PageHeading title="History" />
      <VerifiedChart />
      <Filters models={useStats().data?.models ?? []} />
      <div className="card overflow-hidden">
        <Loaded query={list} what="the tasks">
          {({ tasks }) =>
            tasks.length ? <TaskRows tasks={tasks} ticks={{ ids: ticked, onChange: setTicked }} /> : empty
          }
        </Loaded>
      </div>
      <Pager next={list.data?.next_cursor} labels={['Newest', 'Older']} />
      <TickedBar ids={ticked} onClear={() => setTicked([])} />
    </div>
  );
}
