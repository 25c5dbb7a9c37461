import { Download } from 'lucide-react';
import type { Detail } from '@/lib/contract/receipt';
import { buttonStyle } from '../ui/button';
import { CopyButton } from '../ui/copy-button';

export function Downloads({ taskId, detail, isMain }: { taskId: string; detail: Detail; isMain: boolean }) {
  return (
    <div className="flex flex-wrap gap-2">
      <a
        href={`/api/tasks/${taskId}/report.html?detail=${detail}`}
        download
        className={buttonStyle(isMain ? 'primary' : 'secondary')}
      >
        <Download /> Download proof
      </a>
      <a
        href={`/api/tasks/${taskId}/receipt?detail=${detail}`}
        download="receipt.json"
        className={buttonStyle('quiet')}
      >
        Receipt only
      </a>
    </div>
  );
}

export function OwnFingerprint({ value }: { value: string }) {
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t pt-4">
      <p className="grow basis-64 text-[13px] text-muted">
        To confirm that the proof is yours, they need your key’s fingerprint. Send it by another way than the proof.
      </p>
      <CopyButton label="Copy fingerprint" text={() => value} />
    </div>
  );
}
