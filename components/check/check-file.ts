import { checkProof, type CheckResult } from '@/lib/receipts/portable/check';
import { readPublicKey } from '@/lib/receipts/portable/dsse';
import { ReceiptProblem, refuseOversized } from '@/lib/receipts/portable/open';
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

export function readFingerprint(text: string): string | null {
  const digits = text.replace(/\s/g, '').toLowerCase();
  return /^[\da-f]{64}$/.test(digits) ? digits : null;
}

/** `keyText` is the sender's key or its fingerprint. Gives a sentence when the file cannot be relied on at all. */
export function checkFile({ bytes, problem }: ProofFile, keyText: string): CheckResult | string {
  if (!bytes) return problem!;
  try {
    const result = checkProof(bytes, readPublicKey(keyText));
    const fingerprint = readFingerprint(keyText);
    if (!fingerprint) return result;
    // The result's fingerprint is computed from the key that signed, so a match vouches for the key in the file.
    if (fingerprint === result.fingerprint)
      return checkProof(bytes, readPublicKey(result.header.signer.public_key_pem));
    return new ReceiptProblem('foreign', ` Its key has the fingerprint ${result.fingerprint}.`).message;
  } catch (error) {
    return messageOf(error);
  }
}
