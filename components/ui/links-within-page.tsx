'use client';

import { useEffect } from 'react';

function jump(event: MouseEvent) {
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#"]');
  if (!link || opensElsewhere || event.defaultPrevented) return;
  event.preventDefault();
  const routerState: unknown = history.state;
  location.replace(link.href);
  history.replaceState(routerState, '');
}

/**
 * For a link to a place on the page, a browser adds a history entry without the router's state, and Next.js cannot go
 * back to such an entry. This makes those links stay in the present entry. Unlike Next's Link, it still sets `:target`.
 */
export function LinksWithinPage() {
  useEffect(() => {
    addEventListener('click', jump);
    return () => removeEventListener('click', jump);
  }, []);
  return null;
}
