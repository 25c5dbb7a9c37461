import { CircleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface NoticeProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  advice: string;
  heading?: 'h1' | 'p';
  children?: ReactNode;
}

/** Stands where there is nothing to show. */
export function Notice({ icon: Icon, title, advice, heading: Heading = 'p', children }: NoticeProps) {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center gap-1 px-4 py-12 text-center">
      <span className="mb-2 rounded-lg border bg-subtle p-2.5 text-muted">
        <Icon />
      </span>
      <Heading className="font-medium">{title}</Heading>
      <p className="text-muted">{advice}</p>
      {children && <div className="mt-3 flex gap-2">{children}</div>}
    </div>
  );
}

export function Loading({ what, rows = 3 }: { what: string; rows?: number }) {
  return (
    <div role="status" className="animate-pulse space-y-3 p-4">
      <span className="sr-only">Loading {what}…</span>
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} className="h-5 rounded bg-line odd:w-2/3" />
      ))}
    </div>
  );
}

export function ErrorText({ id, children }: { id?: string; children: ReactNode }) {
  return (
    <p id={id} role="alert" className="flex items-start gap-1.5 text-[13px] text-fail">
      <CircleAlert className="mt-0.5 size-3.5!" />
      <span>{children}</span>
    </p>
  );
}
