'use client';

import { Check } from 'lucide-react';
import { useJudge } from '@/lib/client/judge';
import type { JudgeStatus } from '@/lib/contract/judges';
import { Facts, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge } from '../verdict/badges';
import { JudgeDownload } from './judge-download';
import { LocalityTag } from './tags';

function JudgeCard({ status: { id, repository, revision, licence, state, folder } }: { status: JudgeStatus }) {
  return (
    <article aria-label={id} className="card space-y-3 px-4 py-3">
      <div className="space-y-1">
        <div className="flex flex-wrap items-center gap-2">
          <h3 className="font-medium">{id}</h3>
          <LocalityTag local />
          <span aria-live="polite" className="flex">
            {state === 'ready' && (
              <Badge icon={Check} tone="neutral">
                Downloaded
              </Badge>
            )}
          </span>
        </div>
        <p className="max-w-3xl text-[13px] text-muted">
          A small model that estimates whether each statement of an answer follows from the sources. It runs inside
          Proofrun, and only for tasks that ask for it.
        </p>
      </div>
      <Facts
        facts={[
          ['Model', `${repository}, revision ${revision.slice(0, 7)}`],
          ['Licence', licence],
          ['Folder', folder],
        ]}
      />
      <JudgeDownload />
    </article>
  );
}

export function JudgeSection() {
  return (
    <Section title="Judge of claims">
      <Loaded query={useJudge()} what="the judge">
        {(status) => <JudgeCard status={status} />}
      </Loaded>
    </Section>
  );
}
