import { ShieldAlert } from 'lucide-react';
import { ProofPage } from '@/components/proof/proof-page';
import { Notice } from '@/components/ui/states';
import { isRefusal } from '@/lib/contract/errors';
import { readForPublicPage } from '@/lib/http/page';

export const metadata = { title: 'Shared verification', robots: { index: false, follow: false } };

export default async function Page({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const predicate = await readForPublicPage(({ shared }) => shared.predicate(token)).catch((error: unknown) => {
    if (!isRefusal(error, 'record_altered')) throw error;
  });
  if (predicate)
    return (
      <ProofPage
        predicate={predicate}
        receipt={{ href: `/v/${token}/receipt.json` }}
        reportHref={`/v/${token}/report.html`}
        checkHref={`/verify#link=${token}`}
      />
    );
  return (
    <main className="py-24">
      <Notice
        icon={ShieldAlert}
        heading="h1"
        title="This result cannot be vouched for"
        advice="Its record was changed after the task ended. Tell the person who sent you the link."
      />
    </main>
  );
}
