import clsx from 'clsx';
import { useId, type ReactNode } from 'react';

export function PageHeading({ title, lead, children }: { title: string; lead?: ReactNode; children?: ReactNode }) {
  return (
    <header className="flex flex-wrap items-end justify-between gap-3">
      <div>
        <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
        {lead && <p className="mt-1 text-muted">{lead}</p>}
      </div>
      {children && <div className="flex flex-wrap gap-2">{children}</div>}
    </header>
  );
}

export function Section({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <div className="mb-2 flex min-h-5 break-after-avoid-page items-center justify-between gap-3">
        <h2 id={id} className="shrink-0 font-medium">
          {title}
        </h2>
        {aside && <div className="text-right text-xs text-muted">{aside}</div>}
      </div>
      {children}
    </section>
  );
}

/** Names and their values, in two columns. A fact with no value is left out. */
export function Facts({ facts, className }: { facts: [name: string, value: ReactNode][]; className?: string }) {
  return (
    <dl className={clsx('grid grid-cols-[fit-content(40%)_1fr] gap-x-4 gap-y-1.5 text-[13px]', className)}>
      {facts.map(([name, value]) =>
        value === null || value === undefined ? null : (
          <div key={name} className="contents">
            <dt className="wrap-normal text-muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ),
      )}
    </dl>
  );
}

/** Text exactly as it is. It can be scrolled by keyboard, and prints whole. */
export function Verbatim({ label, children }: { label: string; children: ReactNode }) {
  return (
    <pre
      role="group"
      aria-label={label}
      tabIndex={0}
      className="max-h-72 overflow-y-auto rounded-md bg-subtle p-2.5 font-mono text-xs leading-relaxed whitespace-pre-wrap print:max-h-none"
    >
      {children}
    </pre>
  );
}

export const JsonView = ({ label, value }: { label: string; value: unknown }) => (
  <Verbatim label={label}>{JSON.stringify(value, null, 2)}</Verbatim>
);

export function Tag({ children }: { children: ReactNode }) {
  return (
    <span className="inline-flex shrink-0 items-center gap-1 rounded border px-1.5 text-xs leading-5 whitespace-nowrap text-muted">
      {children}
    </span>
  );
}
