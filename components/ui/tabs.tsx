import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';

export { Tabs };

export function TabList({ label, tabs }: { label: string; tabs: [value: string, content: ReactNode][] }) {
  return (
    <Tabs.List aria-label={label} className="inline-flex max-w-full gap-0.5 rounded-lg border bg-subtle p-0.5">
      {tabs.map(([value, content]) => (
        <Tabs.Trigger
          key={value}
          value={value}
          className="flex h-7 items-center gap-1.5 rounded-md px-3 font-medium whitespace-nowrap text-muted data-[state=active]:bg-surface data-[state=active]:text-ink data-[state=active]:shadow-sm"
        >
          {content}
        </Tabs.Trigger>
      ))}
    </Tabs.List>
  );
}
