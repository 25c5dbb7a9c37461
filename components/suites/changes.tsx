import { CircleSlash, GitCompareArrows, Shuffle, TrendingDown, TrendingUp } from 'lucide-react';
import Link from 'next/link';
import { useState } from 'react';
import { useComparison } from '@/lib/client/suites';
import { countsInWords, SKIP_WORDS } from '@/lib/contract/suite-words';
import { CHANGE_MEANINGS, type CaseChange, type SkipReason } from '@/lib/contract/suites';
import { counted, grouped, shorten } from '@/lib/text/wording';
import { Button } from '../ui/button';
import { Loaded } from '../ui/loaded';
import { Notice } from '../ui/states';
import { Badge } from '../verdict/badges';

const GROUPS = [
  { kind: 'regressed', icon: TrendingDown, tone: 'fail', isShownEmpty: true },
  { kind: 'worse', icon: TrendingDown, tone: 'caution', isShownEmpty: false },
  { kind: 'flaky', icon: Shuffle, tone: 'caution', isShownEmpty: true },
  { kind: 'better', icon: TrendingUp, tone: 'neutral', isShownEmpty: false },
  { kind: 'fixed', icon: TrendingUp, tone: 'neutral', isShownEmpty: true },
  { kind: 'skipped', icon: CircleSlash, tone: 'caution', isShownEmpty: false },
] as const;

const FIRST_SHOWN = 10;
const MORE_SHOWN = 100;

function ChangeRow({ change }: { change: CaseChange & { why?: SkipReason } }) {
  const { name, model, task_id, before, why } = change;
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
        <span className="text-muted">{before ? `${countsInWords(before)} then` : 'New'},</span> {countsInWords(change)}{' '}
        now
        {why && <span className="block text-muted">Skipped: {SKIP_WORDS[why]}.</span>}
      </span>
    </li>
  );
}

function ChangeGroup({ kind, icon, tone, changes }: (typeof GROUPS)[number] & { changes: CaseChange[] }) {
  const [shown, setShown] = useState(FIRST_SHOWN);
  return (
    <div role="group" aria-label={kind} className="space-y-2 px-4 py-3">
      <h3 className="flex flex-wrap items-center gap-x-3 gap-y-1 text-[13px] text-muted">
        <Badge icon={icon} tone={changes.length ? tone : 'neutral'}>{`${grouped(changes.length)} ${kind}`}</Badge>
        {CHANGE_MEANINGS[kind]}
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
            {GROUPS.filter(({ kind, isShownEmpty }) => isShownEmpty || comparison[kind].length).map((look) => (
              <ChangeGroup key={look.kind} {...look} changes={comparison[look.kind]} />
            ))}
            <p className="px-4 py-2 text-xs text-muted">The two suites share {counted(comparison.compared, 'case')}.</p>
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
