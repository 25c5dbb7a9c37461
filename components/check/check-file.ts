import { checkProof, type CheckResult, type Signer } from '@/lib/receipts/portable/check';
import { refuseOversized } from '@/lib/receipts/portable/open';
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

/** Gives a sentence when the file cannot be relied on at all. */
export function checkFile({ bytes, problem }: ProofFile, signer: Signer | null): CheckResult | string {
  try {
    return bytes ? checkProof(bytes, signer) : problem!;
  } catch (error) {
    return messageOf(error);
  }
}
