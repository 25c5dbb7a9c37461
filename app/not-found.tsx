import { SearchX } from 'lucide-react';
import Link from 'next/link';
import { buttonStyle } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';

export default function NotFound() {
  return (
    <main className="py-24">
      <Notice
        icon={SearchX}
        title="There is nothing here"
        heading="h1"
        advice="The address may be mistyped, or what it led to was deleted."
      >
        <Link href="/tasks" className={buttonStyle()}>
          Go to the history
        </Link>
      </Notice>
    </main>
  );
}
