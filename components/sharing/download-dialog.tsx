import { Download } from 'lucide-react';
import { useState } from 'react';
import { usePredicate } from '@/lib/client/sharing';
import type { Detail } from '@/lib/contract/receipt';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { DetailChoice } from './detail-choice';
import { Downloads, OwnFingerprint } from './downloads';

function DownloadForm({ taskId }: { taskId: string }) {
  const [detail, setDetail] = useState<Detail>('full');
  const preview = usePredicate(taskId, detail);
  return (
    <>
      <DetailChoice detail={detail} onChange={setDetail} preview={preview} />
      {preview.data && <Downloads taskId={taskId} detail={detail} isMain />}
      {preview.data && <OwnFingerprint value={preview.data.signer.keyid} />}
    </>
  );
}

export function DownloadDialog({ taskId }: { taskId: string }) {
  return (
    <Dialog
      wide
      trigger={
        <Button>
          <Download /> Download proof
        </Button>
      }
      title="Download the proof"
      description="One file that opens anywhere. Once you have sent it, it cannot be revoked."
    >
      <DownloadForm taskId={taskId} />
    </Dialog>
  );
}
