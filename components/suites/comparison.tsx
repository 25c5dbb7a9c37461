import { useSuiteList } from '@/lib/client/suites';
import type { Suite } from '@/lib/contract/suites';
import { Section } from '../ui/layout';
import { useQueryString } from '../ui/use-query-string';
import { Changes } from './changes';

const MOST_CHOICES = 100;

const labelOf = ({ name, created_at }: Suite) =>
  `${name}, ${new Date(created_at).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' })}`;

export function Comparison({ suite }: { suite: Suite }) {
  const [query, update] = useQueryString();
  const baseline = query.get('baseline') ?? '';
  // The list is newest first, so what follows this suite is earlier.
  const { data } = useSuiteList({ cursor: suite.id, limit: MOST_CHOICES });
  const earlier = data?.suites.filter(({ status }) => status !== 'running') ?? [];
  if (!earlier.length && !baseline) return null;
  const picker = (
    <select
      aria-label="Earlier suite"
      value={baseline}
      onChange={({ target }) => update({ baseline: target.value })}
      className="control w-72 max-w-full text-ink"
    >
      <option value="">Choose an earlier suite</option>
      {earlier.map((other) => (
        <option key={other.id} value={other.id}>
          {labelOf(other)}
        </option>
      ))}
      {baseline && !earlier.some(({ id }) => id === baseline) && <option value={baseline}>Suite {baseline}</option>}
    </select>
  );
  return (
    <Section title="Comparison" aside={picker}>
      <div className="card divide-y">
        {baseline ? (
          <Changes id={suite.id} baseline={baseline} />
        ) : (
          <p className="px-4 py-3 text-muted">Choose an earlier suite to see what regressed, and what is only flaky.</p>
        )}
      </div>
    </Section>
  );
}
