import { STATUS_WORDS } from '../contract/words';
import { checkProof, type Signer } from '../receipts/check';
import { readFingerprint, readPublicKey } from '../receipts/dsse';
import { ReceiptProblem, refuseOversized } from '../receipts/open';
import { decodeText } from '../text/encoding';
import { readInput } from './files';
import { EXIT, markOf, printable, UsageError } from './terminal';

interface Options {
  key?: string;
  fingerprint?: string;
}

async function readSigner({ key, fingerprint }: Options): Promise<Signer | null> {
  if (key !== undefined) {
    const signer = readPublicKey(decodeText(await readInput(key)) ?? '');
    if (signer) return signer;
    throw new UsageError(`${key} holds no Ed25519 public key. The sender’s server gives it at /api/keys.`);
  }
  if (fingerprint === undefined) return null;
  const signer = readFingerprint(fingerprint);
  if (signer) return signer;
  throw new UsageError('--fingerprint takes all 64 characters of a key’s fingerprint.');
}

export async function verifyFile(file: string, options: Options): Promise<number> {
  const signer = await readSigner(options);
  try {
    const bytes = await readInput(file, refuseOversized);
    const { header, fingerprint, steps, isAuthentic } = await checkProof(bytes, signer);
    for (const { label, passed, says } of steps) console.log(`${markOf(passed)} ${label.padEnd(10)}${printable(says)}`);
    console.log(`\nRecorded status  ${header.status} (${STATUS_WORDS[header.status]})`);
    console.log(`Task             ${printable(header.task_id)}, ended ${header.finished_at}`);
    console.log(`Model            ${printable(header.model)}`);
    console.log(`Key fingerprint  ${fingerprint}`);
    return isAuthentic ? EXIT.success : EXIT.failure;
  } catch (error) {
    if (!(error instanceof ReceiptProblem)) throw error;
    console.error(error.message);
    return ['edited', 'foreign', 'unknown_rules'].includes(error.code) ? EXIT.failure : EXIT.usage;
  }
}
