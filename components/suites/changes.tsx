import { GitCompareArrows, Shuffle, TrendingDown, TrendingUp } from 'lucide-react';
import Link from 'next/link';
import { useState } from 'react';
import { useComparison } from '@/lib/client/suites';
import type { CaseChange } from '@/lib/contract/suites';
import { counted, grouped, shorten } from '@/lib/text/wording';
import { Button } from '../ui/button';
import { Loaded } from '../ui/loaded';
import { Notice } from '../ui/states';
import { Badge } from '../verdict/badges';

const KINDS = [
  { kind: 'regressed', icon: TrendingDown, tone: 'fail', meaning: 'Verified in every trial then, and in none now.' },
  { kind: 'flaky', icon: Shuffle, tone: 'caution', meaning: 'Verified in only some trials now.' },
  { kind: 'fixed', icon: TrendingUp, tone: 'neutral', meaning: 'Verified in no trial then, and in every one now.' },
] as const;

const FIRST_SHOWN = 10;
const MORE_SHOWN = 100;

const score = ({ verified, trials }: Pick<CaseChange, 'verified' | 'trials'>) =>
  `${grouped(verified)} of ${grouped(trials)}`;

function ChangeRow({ change }: { change: CaseChange }) {
  const { name, model, task_id, before } = change;
  return (
    <li className="grid gap-x-4 text-[13px] md:grid-cols-3">
      <span className="text-sm font-medium">
        {task_id ? (
          <Link href={`/tasks/${task_id}`} prefetch={false} className="link">
            {shorten(name)}
          </Link>
        ) : (
          shorten(name)
        )}
      </span>
      <span className="text-muted">{model}</span>
      <span className="tabular-nums">
        <span className="text-muted">{before ? `${score(before)} then` : 'New'},</span> {score(change)} now
      </span>
    </li>
  );
}

function ChangeGroup({ kind, icon, tone, meaning, changes }: (typeof KINDS)[number] & { changes: CaseChange[] }) {
  const [shown, setShown] = useState(FIRST_SHOWN);
  return (
    <div role="group" aria-label={kind} className="space-y-2 px-4 py-3">
      <h3 className="flex flex-wrap items-center gap-x-3 gap-y-1 text-[13px] text-muted">
        <Badge icon={icon} tone={changes.length ? tone : 'neutral'}>{`${grouped(changes.length)} ${kind}`}</Badge>
        {meaning}
      </h3>
      {changes.length > 0 && (
        <ul className="space-y-2">
          {changes.slice(0, shown).map((change, index) => (
            <ChangeRow key={index} change={change} />
          ))}
        </ul>
      )}
      {changes.length > shown && <Button onClick={() => setShown(shown + MORE_SHOWN)}>Show more</Button>}
    </div>
  );
}

export function Changes({ id, baseline }: { id: string; baseline: string }) {
  return (
    <Loaded query={useComparison(id, baseline)} what="the comparison">
      {(comparison) =>
        comparison.compared ? (
          <>
            {KINDS.map((look) => (
              <ChangeGroup key={look.kind} {...look} changes={comparison[look.kind]} />
            ))}
            <p className="px-4 py-2 text-xs text-muted">
              The two suites share {counted(comparison.compared, 'case')}. A case with a cancelled run is not judged.
            </p>
          </>
        ) : (
          <Notice
            icon={GitCompareArrows}
            title="The suites share no case"
            advice="Cases meet by name and model, or by name alone when each suite has one model. Choose a suite that ran the same tasks."
          />
        )
      }
    </Loaded>
  );
}
