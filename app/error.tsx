'use client';

import { TriangleAlert } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';

export default function ErrorPage() {
  return (
    <main className="py-24">
      <Notice
        icon={TriangleAlert}
        title="This page could not be shown"
        heading="h1"
        advice="Tasks and drafts are not affected. If it happens again, see the server’s log."
      >
        <Button onClick={() => location.reload()}>Try again</Button>
      </Notice>
    </main>
  );
}
