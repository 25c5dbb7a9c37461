import { Share2 } from 'lucide-react';
import { useState } from 'react';
import { usePredicate, useShares } from '@/lib/client/sharing';
import type { Detail } from '@/lib/contract/receipt';
import type { Share } from '@/lib/contract/shares';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { ErrorText } from '../ui/states';
import { CautionNote } from '../verdict/parts';
import { DetailChoice } from './detail-choice';
import { Downloads, OwnFingerprint } from './downloads';
import { NewLink } from './new-link';
import { ShareLinks } from './share-links';

function ShareForm({ taskId }: { taskId: string }) {
  const [detail, setDetail] = useState<Detail>('full');
  const preview = usePredicate(taskId, detail);
  const list = useShares(taskId);
  const [revoked, setRevoked] = useState<Share[]>([]);
  const isLocal = list.data?.public_url === null;
  return (
    <>
      <DetailChoice detail={detail} onChange={setDetail} preview={preview} />
      {isLocal && (
        <CautionNote>
          A link works only on this computer. To send this to someone, download the proof: one file that opens anywhere.
        </CautionNote>
      )}
      {preview.data && <Downloads taskId={taskId} detail={detail} isMain={isLocal} />}
      <NewLink taskId={taskId} detail={detail} revoked={revoked} isMain={!isLocal} disabled={!preview.data} />
      {list.error && <ErrorText>{list.error.message}</ErrorText>}
      <ShareLinks
        taskId={taskId}
        live={list.data?.shares ?? []}
        revoked={revoked}
        onRevoked={(share) => setRevoked((earlier) => [...earlier, share])}
      />
      {preview.data && <OwnFingerprint value={preview.data.signer.keyid} />}
    </>
  );
}

export function ShareDialog({ taskId }: { taskId: string }) {
  return (
    <Dialog
      wide
      trigger={
        <Button>
          <Share2 /> Share
        </Button>
      }
      title="Share this verification"
      description="Whoever gets it needs no account, and sees this task only."
    >
      <ShareForm taskId={taskId} />
    </Dialog>
  );
}
