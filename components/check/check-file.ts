import { useEffect, useState } from 'react';
import { checkProof, type CheckResult, type Signer } from '@/lib/receipts/check';
import { ReceiptProblem, refuseOversized } from '@/lib/receipts/open';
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

/** Why a file has no result. With no code, the fault lies not with the file. */
export interface Unchecked {
  code?: ReceiptProblem['code'];
  message: string;
}

export type Checked = CheckResult | Unchecked;

async function checkFile({ bytes, problem }: ProofFile, signer: Signer | null): Promise<Checked> {
  if (!bytes) return { message: problem! };
  try {
    return await checkProof(bytes, signer);
  } catch (error) {
    if (error instanceof ReceiptProblem) return { code: error.code, message: error.message };
    return { message: `Reload the page while the server can be reached, and try again. (${messageOf(error)})` };
  }
}

/** Null until this very file is checked against this signer. */
export function useCheck(file: ProofFile | null, signer: Signer | null): Checked | null {
  const [checked, setChecked] = useState<{ file: ProofFile; signer: Signer | null; result: Checked }>();
  useEffect(() => {
    if (!file) return;
    let isCurrent = true;
    void checkFile(file, signer).then((result) => isCurrent && setChecked({ file, signer, result }));
    return () => void (isCurrent = false);
  }, [file, signer]);
  return checked?.file === file && checked.signer === signer ? checked.result : null;
}
