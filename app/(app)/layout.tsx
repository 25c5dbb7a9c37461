import type { ReactNode } from 'react';
import { Shell } from '@/components/shell/shell';
import { LinksWithinPage } from '@/components/ui/links-within-page';
import { readForPage } from '@/lib/http/page';

export default async function Layout({ children }: { children: ReactNode }) {
  return (
    <Shell hasLogin={await readForPage(({ access }) => access.token !== null)}>
      <LinksWithinPage />
      {children}
    </Shell>
  );
}
