import { FileWarning, Hourglass, ShieldAlert } from 'lucide-react';
import { Notice } from '@/components/ui/states';
import { isRefusal } from '@/lib/contract/errors';
import { readForPublicPage } from '@/lib/http/page';

export const metadata = { title: 'Shared verification', robots: { index: false, follow: false } };

const ALTERED = {
  icon: ShieldAlert,
  title: 'This result cannot be vouched for',
  advice: 'Its record was changed after the task ended. Tell the person who sent you the link.',
};
const BUSY = { icon: Hourglass, title: 'Too many people are reading links', advice: 'Reload this page in a minute.' };
const TOO_LARGE = {
  icon: FileWarning,
  title: 'This record is too large to show',
  advice: 'Ask the sender for a link to the verdict alone.',
};

function noticeFor(error: unknown) {
  if (isRefusal(error, 'record_altered')) return ALTERED;
  if (isRefusal(error, 'busy')) return BUSY;
  if (isRefusal(error, 'too_large')) return TOO_LARGE;
  throw error;
}

export default async function Page({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const links = {
    receipt: { href: `/v/${token}/receipt.json` },
    reportHref: `/v/${token}/report.html`,
    checkHref: `/verify#link=${token}`,
  };
  const shown = await readForPublicPage(({ shared }) => shared.page(token, links)).catch(noticeFor);
  // eslint-disable-next-line react/no-danger -- React rendered and escaped it, on a thread if the record is large
  if (typeof shown === 'string') return <div dangerouslySetInnerHTML={{ __html: shown }} />;
  return (
    <main className="py-24">
      <Notice heading="h1" {...shown} />
    </main>
  );
}
