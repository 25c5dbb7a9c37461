import type { Task } from '@/lib/contract/task';
import type { CriterionResult } from '@/lib/contract/verification';
import { Markdown } from '../markdown/markdown';
import { Section } from '../ui/layout';
import { marksOf } from '../verdict/marks';
import { Pane } from './pane';

interface Props {
  task: Task;
  attempt: number;
  /** The text being written; null when the attempt is over. */
  draft: string | null;
  result?: CriterionResult;
  /** Which criterion the result is of. */
  index: number;
}

function shownText({ task, attempt, draft }: Props): { text: string; note?: string } {
  const answer = task.attempts[attempt - 1]?.answer;
  if (answer) return { text: answer };
  if (draft !== null) return { text: draft, note: draft && 'Being written…' };
  const last = task.turns.findLast((turn) => turn.attempt === attempt);
  return last?.text && last.finish !== 'stop'
    ? { text: last.text, note: 'Cut short, so it does not count' }
    : { text: '' };
}

export function Answer(props: Props) {
  const { draft, result, index } = props;
  const { text, note } = shownText(props);
  return (
    <Section title="Answer" aside={note}>
      <Pane
        label="The answer’s text"
        className="max-h-96 p-4"
        isGrowing={draft !== null}
        focus={{ selector: `mark[data-passed=${result?.parts.at(-1)?.passed ?? true}]`, key: result }}
      >
        {text ? (
          <Markdown text={text} marks={result && marksOf(result, index)} />
        ) : (
          <p className="text-muted">
            {draft === null ? 'No answer was given.' : 'The answer appears here as it is written.'}
          </p>
        )}
      </Pane>
    </Section>
  );
}
