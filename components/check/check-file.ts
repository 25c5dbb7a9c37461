import { useEffect, useState } from 'react';
import { checkProof, type CheckResult, type Signer } from '@/lib/receipts/check';
import { refuseOversized } from '@/lib/receipts/open';
import { messageOf } from '@/lib/text/wording';

export type ProofFile = { name: string; bytes?: Uint8Array; problem?: string };

export async function loadFile(file: File): Promise<ProofFile> {
  try {
    refuseOversized(file.size);
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch (error) {
    return { name: file.name, problem: messageOf(error) };
  }
}

export async function loadShared(token: string): Promise<ProofFile> {
  const name = 'The receipt of the link that you came from';
  try {
    const response = await fetch(`/v/${token}/receipt.json`);
    if (response.ok) return await loadFile(new File([await response.blob()], name));
    return { name, problem: 'The link no longer gives its receipt. Ask the sender for a new one.' };
  } catch {
    return { name, problem: 'The receipt could not be fetched. Reload the page to try again.' };
  }
}

async function checkFile({ bytes, problem }: ProofFile, signer: Signer | null): Promise<CheckResult | string> {
  return bytes ? checkProof(bytes, signer).catch(messageOf) : problem!;
}

/** A sentence when the file cannot be relied on at all. Null until this very file is checked against this signer. */
export function useCheck(file: ProofFile | null, signer: Signer | null): CheckResult | string | null {
  const [checked, setChecked] = useState<{ file: ProofFile; signer: Signer | null; result: CheckResult | string }>();
  useEffect(() => {
    if (!file) return;
    let isCurrent = true;
    void checkFile(file, signer).then((result) => isCurrent && setChecked({ file, signer, result }));
    return () => void (isCurrent = false);
  }, [file, signer]);
  return checked?.file === file && checked.signer === signer ? checked.result : null;
}
