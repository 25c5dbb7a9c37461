import { SearchX } from 'lucide-react';
import { useCases } from '@/lib/client/suites';
import type { Case, Suite } from '@/lib/contract/suites';
import { shorten } from '@/lib/text/wording';
import { Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Pager } from '../ui/pager';
import { Notice } from '../ui/states';
import { useQueryString } from '../ui/use-query-string';
import { JudgedTag } from '../verdict/badges';
import { CaseCell } from './case-cell';

const MOST_ROWS = 50;
const MOST_RUNS = 1000;

/** Whole rows, and few enough runs to be polled. */
function pageSize({ results: { length: models }, trials }: Suite): number {
  return models * Math.max(1, Math.min(MOST_ROWS, Math.floor(MOST_RUNS / (models * trials))));
}

/** In a narrow column it breaks after the provider. */
function ModelName({ model }: { model: string }) {
  const cut = model.indexOf('/') + 1;
  return (
    <>
      {model.slice(0, cut)}
      <wbr />
      <span className="font-medium text-ink">{model.slice(cut)}</span>
    </>
  );
}

function Grid({ suite: { results, trials }, cases }: { suite: Suite; cases: Case[] }) {
  // A single run is shown as a badge, which does not wrap.
  const columnRem = trials === 1 ? 11.5 : 7.5;
  const rows = [...new Set(cases.map(({ task }) => task))].map((task) => cases.filter((one) => one.task === task));
  return (
    <div role="group" aria-label="Cases by models" tabIndex={0} className="relative overflow-x-auto rounded-lg">
      <table
        className="w-full table-fixed text-left text-[13px]"
        style={{ minWidth: `${6.5 + columnRem * results.length}rem` }}
      >
        <thead className="text-muted">
          <tr className="*:px-3 *:py-2 *:font-normal md:*:px-4">
            <th scope="col">Task</th>
            {results.map(({ model }) => (
              <th key={model} scope="col">
                <ModelName model={model} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row[0]!.task} className="border-t align-top *:px-3 *:py-2 md:*:px-4">
              <th scope="row" className="text-sm leading-6 font-medium">
                {shorten(row[0]!.name)} {row[0]!.is_judged && <JudgedTag />}
              </th>
              {results.map(({ model }) => {
                const found = row.find((one) => one.model === model);
                return (
                  <td key={model}>
                    {found ? <CaseCell of={found} /> : <span className="sr-only">Not on this model</span>}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function CaseGrid({ suite }: { suite: Suite }) {
  const [query] = useQueryString();
  const page = useCases(suite, { cursor: query.get('cursor'), limit: pageSize(suite) });
  return (
    <Section title="Cases" aside="Each result leads to its run">
      <div className="card mb-4">
        <Loaded query={page} what="the cases">
          {({ cases }) =>
            cases.length ? (
              <Grid suite={suite} cases={cases} />
            ) : (
              <Notice icon={SearchX} title="No cases on this page" advice="Go back to the first page." />
            )
          }
        </Loaded>
      </div>
      <Pager next={page.data?.next_cursor} labels={['First', 'Next']} />
    </Section>
  );
}
