import type { NewShare, Share } from '@/lib/contract/shares';
import { Button } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { TimeAgo } from '../ui/time';

interface Props {
  shares: Share[];
  /** The one link whose address is known. */
  created?: NewShare;
  onRevoke(id: string): void;
}

export function ShareLinks({ shares, created, onRevoke }: Props) {
  if (!shares.length) return null;
  return (
    <ul aria-label="Links" className="divide-y rounded-lg border">
      {shares.map(({ id, detail, created_at, expires_at }) => (
        <li key={id} className="space-y-2 px-3 py-2">
          <div className="flex items-center justify-between gap-3 text-[13px]">
            <span>
              {detail === 'full' ? 'Everything' : 'Only the verdict'}{' '}
              <span className="text-muted">
                · made <TimeAgo at={created_at} /> ·{' '}
                {expires_at
                  ? `expires ${new Date(expires_at).toLocaleDateString('en', { dateStyle: 'medium' })}`
                  : 'never expires'}
              </span>
            </span>
            <Button variant="quiet" onClick={() => onRevoke(id)}>
              Revoke
            </Button>
          </div>
          {created?.id === id && (
            <div className="flex flex-wrap gap-2 pb-1">
              <input
                readOnly
                aria-label="The link"
                value={created.url}
                onFocus={(event) => event.target.select()}
                className="control grow basis-48 font-mono text-xs"
              />
              <CopyButton label="Copy" text={() => created.url} />
              <p className="w-full text-xs text-muted">Copy it now: it is not shown again.</p>
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}
