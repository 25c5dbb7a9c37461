import type { ReactNode } from 'react';
import { Shell } from '@/components/shell/shell';
import { readForPage } from '@/lib/http/page';

export default async function Layout({ children }: { children: ReactNode }) {
  return <Shell hasLogin={await readForPage(({ access }) => access.token !== null)}>{children}</Shell>;
}
