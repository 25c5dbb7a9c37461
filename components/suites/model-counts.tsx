import type { Suite } from '@/lib/contract/suites';
import { counted, grouped } from '@/lib/text/wording';
import { Section } from '../ui/layout';
import { StatusBar } from '../verdict/status-bar';

export function ModelCounts({ results }: Pick<Suite, 'results'>) {
  return (
    <Section title="Results">
      <div className="card divide-y">
        {results.map(({ model, total, counts }) => (
          <div key={model} role="group" aria-label={model} className="space-y-2 p-4">
            <div className="flex flex-wrap items-baseline justify-between gap-x-4">
              <h3 className="font-medium">{model}</h3>
              <p className="text-[13px] text-muted tabular-nums">
                <span className="text-base font-semibold text-ink">{grouped(counts.verified ?? 0)}</span> of{' '}
                {counted(total, 'run')} verified
              </p>
            </div>
            <StatusBar counts={counts} total={total} />
          </div>
        ))}
      </div>
    </Section>
  );
}
