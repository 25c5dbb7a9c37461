'use client';

import { useMemo, useState } from 'react';
import { checkProof, type CheckResult } from '@/lib/receipts/portable/check';
import { readPublicKey } from '@/lib/receipts/portable/dsse';
import { refuseOversized } from '@/lib/receipts/portable/open';
import { messageOf } from '@/lib/text/wording';
import { Wordmark } from '../shell/wordmark';
import { Button } from '../ui/button';
import { DropZone } from '../ui/drop-zone';
import { PageHeading } from '../ui/layout';
import { ErrorText } from '../ui/states';
import { CheckReport } from './check-report';

type Loaded = { name: string; bytes?: Uint8Array; problem?: string };

async function load(file: File): Promise<Loaded> {
  try {
    refuseOversized(file.size);
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch (error) {
    return { name: file.name, problem: messageOf(error) };
  }
}

function check({ bytes, problem }: Loaded, keyText: string): CheckResult | string {
  try {
    return bytes ? checkProof(bytes, readPublicKey(keyText)) : problem!;
  } catch (error) {
    return messageOf(error);
  }
}

export function CheckPage({ serverKey }: { serverKey: string }) {
  const [file, setFile] = useState<Loaded | null>(null);
  const [keyText, setKeyText] = useState('');
  const result = useMemo(() => file && check(file, keyText), [file, keyText]);
  const isBadKey = keyText.trim() !== '' && !readPublicKey(keyText);
  return (
    <main className="mx-auto max-w-2xl space-y-6 px-4 py-8">
      <Wordmark />
      <PageHeading
        title="Check a receipt"
        lead="See who signed it and whether its verdicts hold. This runs in your browser and uploads nothing."
      />
      <DropZone
        label="Drop a receipt or a report, or choose one"
        note={file?.name ?? 'A receipt.json, or a proof saved as .html'}
        onFiles={([first]) => load(first!).then(setFile)}
      />
      <div aria-live="polite" className="empty:hidden">
        {result && <CheckReport result={result} />}
      </div>
      <div className="card space-y-2 p-4">
        <label className="grid gap-1">
          <span className="font-medium">The sender’s public key</span>
          <span className="text-[13px] text-muted">Get it from them by another way than the receipt came.</span>
          <textarea
            rows={3}
            spellCheck={false}
            placeholder="-----BEGIN PUBLIC KEY-----"
            aria-invalid={isBadKey || undefined}
            value={keyText}
            onChange={(event) => setKeyText(event.target.value)}
            className="control font-mono text-xs"
          />
        </label>
        {isBadKey && (
          <ErrorText>This is not an Ed25519 public key. Paste it whole, with its first and last line.</ErrorText>
        )}
        <Button onClick={() => setKeyText(serverKey)}>Use this server’s key</Button>
      </div>
    </main>
  );
}
