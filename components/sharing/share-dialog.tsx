import { Download, Link2, Share2 } from 'lucide-react';
import { useState } from 'react';
import { usePredicate, useShares } from '@/lib/client/sharing';
import type { ReadOutput } from '@/lib/contract/evidence';
import type { Detail, Predicate } from '@/lib/contract/receipt';
import { listed } from '@/lib/text/wording';
import { Proof } from '../proof/proof-page';
import { Button, buttonStyle } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { Dialog } from '../ui/dialog';
import { Loaded } from '../ui/loaded';
import { ErrorText } from '../ui/states';
import { CautionNote } from '../verdict/parts';
import { ShareLinks } from './share-links';

const DETAILS: [Detail, string, string][] = [
  ['full', 'Everything', 'The message, instructions, answers, criteria, and all that the tools read and returned.'],
  ['verdict', 'Only the verdict', 'The status, times and model, and each criterion’s kind and result. No content.'],
];
const DAY = 86_400;
const EXPIRIES = {
  'Expires in 7 days': 7 * DAY,
  'Expires in 1 day': DAY,
  'Expires in 30 days': 30 * DAY,
  'Never expires': undefined,
};

export function DownloadProof({
  taskId,
  detail = 'full',
  primary,
}: {
  taskId: string;
  detail?: Detail;
  primary?: boolean;
}) {
  return (
    <a
      href={`/api/tasks/${taskId}/report.html?detail=${detail}`}
      download
      className={buttonStyle(primary ? 'primary' : 'secondary')}
    >
      <Download /> Download proof
    </a>
  );
}

/** In the preview a file's text is folded away at the end, where a sender would miss it. */
function ExposedFiles({ predicate }: { predicate: Predicate }) {
  if (predicate.detail !== 'full') return null;
  const reads = predicate.evidence.filter(({ tool, ok }) => ok && tool === 'read_source');
  const paths = [...new Set(reads.map(({ output }) => (output as ReadOutput).path))];
  if (!paths.length) return null;
  return (
    <CautionNote>{`They get all the text that was read from ${listed(paths, 5)}, not only what the answer uses.`}</CautionNote>
  );
}

function OwnFingerprint({ value }: { value: string }) {
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t pt-4">
      <p className="grow basis-64 text-[13px] text-muted">
        To confirm that the proof is yours, they need your key’s fingerprint. Send it by another way than the proof.
      </p>
      <CopyButton label="Copy fingerprint" text={() => value} />
    </div>
  );
}

function ShareForm({ taskId }: { taskId: string }) {
  const [detail, setDetail] = useState<Detail>('full');
  const [expiry, setExpiry] = useState<keyof typeof EXPIRIES>('Expires in 7 days');
  const preview = usePredicate(taskId, detail);
  const shares = useShares(taskId);
  const isLocal = shares.list.data?.public_url === null;
  const error = shares.create.error ?? shares.revoke.error ?? shares.list.error;
  return (
    <>
      <div role="radiogroup" aria-label="What to share" className="grid gap-2 sm:grid-cols-2">
        {DETAILS.map(([value, title, note]) => (
          <label
            key={value}
            className="flex cursor-pointer items-start gap-2 rounded-md border p-3 has-checked:border-ink"
          >
            <input
              type="radio"
              name="detail"
              checked={detail === value}
              onChange={() => setDetail(value)}
              className="mt-0.5 size-4 shrink-0 accent-ink"
            />
            <span>
              <span className="block font-medium">{title}</span> <span className="text-[13px] text-muted">{note}</span>
            </span>
          </label>
        ))}
      </div>
      <div>
        <p className="mb-1 text-[13px] text-muted">Exactly what they will see. Scroll for all of it.</p>
        <div
          role="group"
          aria-label="Preview"
          tabIndex={0}
          className="relative h-64 overflow-y-auto rounded-lg border bg-page p-3"
        >
          <Loaded query={preview} what="the preview">
            {(predicate) => <Proof predicate={predicate} />}
          </Loaded>
        </div>
      </div>
      {preview.data && <ExposedFiles predicate={preview.data} />}
      {isLocal && (
        <CautionNote>
          A link works only on this computer. To send this to someone, download the proof: one file that opens anywhere.
        </CautionNote>
      )}
      {preview.data && (
        <div className="flex flex-wrap gap-2">
          <select
            aria-label="Expiry"
            value={expiry}
            onChange={(event) => setExpiry(event.target.value as typeof expiry)}
            className="control"
          >
            {Object.keys(EXPIRIES).map((words) => (
              <option key={words}>{words}</option>
            ))}
          </select>
          <Button
            variant={isLocal ? 'secondary' : 'primary'}
            disabled={shares.create.isPending}
            onClick={() => shares.create.mutate({ detail, expires_in_seconds: EXPIRIES[expiry] })}
            className="sm:mr-auto"
          >
            <Link2 /> Create link
          </Button>
          <a
            href={`/api/tasks/${taskId}/receipt?detail=${detail}`}
            download="receipt.json"
            className={buttonStyle('quiet')}
          >
            Receipt only
          </a>
          <DownloadProof taskId={taskId} detail={detail} primary={isLocal} />
        </div>
      )}
      {error && <ErrorText>{error.message}</ErrorText>}
      <ShareLinks
        shares={shares.list.data?.shares ?? []}
        created={shares.create.data}
        onRevoke={shares.revoke.mutate}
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
