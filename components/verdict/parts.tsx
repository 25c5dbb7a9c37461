import clsx from 'clsx';
import { Check, TriangleAlert, X } from 'lucide-react';
import { Fragment } from 'react';
import type { Caution, Difference, Part } from '@/lib/contract/verification';
import { shorten } from '@/lib/text/wording';

const written = (value: unknown) => (value === undefined ? 'missing' : shorten(JSON.stringify(value), 2000));

/** JSON has no spaces to wrap at, and would break in the middle of its words. */
const wrappable = (text: string) =>
  text.split(/(?<=,)(?=")/).map((piece, index) => (
    <Fragment key={index}>
      {index > 0 && <wbr />}
      {piece}
    </Fragment>
  ));

function Diff({ differences }: { differences: Difference[] }) {
  return (
    <ul aria-label="Differences" className="mt-2 divide-y overflow-hidden rounded-md border font-mono text-xs">
      {differences.map(({ path, expected, actual }) => (
        <li key={path}>
          <p className="bg-subtle px-2 py-1">{path || 'the whole value'}</p>
          <p className="px-2 py-1">
            <span className="text-muted">− expected </span>
            {written(expected)}
          </p>
          <p className="bg-fail-soft px-2 py-1 text-fail">+ observed {written(actual)}</p>
        </li>
      ))}
    </ul>
  );
}

/** What a criterion asks for, part by part: expected beside observed. */
export function Parts({ parts }: { parts: Part[] }) {
  return (
    <ul className="divide-y rounded-md border text-[13px]">
      {parts.map(({ label, passed, expected, observed, differences }, index) => {
        const Icon = passed ? Check : X;
        return (
          <li key={index} className="px-3 py-2">
            <p className="flex items-center gap-1.5 font-medium">
              <Icon
                role="img"
                aria-label={passed ? 'Passed' : 'Failed'}
                className={clsx('size-3.5!', passed ? 'text-pass' : 'text-fail')}
              />
              {label}
            </p>
            <dl className="mt-1 grid grid-cols-2 gap-3 pl-5">
              <div>
                <dt className="text-xs text-muted">Expected</dt>
                <dd>{wrappable(expected)}</dd>
              </div>
              <div>
                <dt className="text-xs text-muted">Observed</dt>
                <dd className={clsx(!passed && 'font-medium text-fail')}>{wrappable(observed)}</dd>
              </div>
            </dl>
            {differences && <Diff differences={differences} />}
          </li>
        );
      })}
    </ul>
  );
}

export function CautionNote({ children }: { children: string }) {
  return (
    <p className="flex items-start gap-2 rounded-md bg-caution-soft px-3 py-2 text-[13px] text-caution">
      <TriangleAlert role="img" aria-label="Caution" className="mt-0.5 size-3.5!" />
      <span>{children}</span>
    </p>
  );
}

export const Cautions = ({ cautions }: { cautions: Caution[] }) =>
  cautions.map(({ message }, index) => <CautionNote key={index}>{message}</CautionNote>);
