import { STATUS_WORDS } from '../contract/words';
import { checkProof } from '../receipts/portable/check';
import { readPublicKey } from '../receipts/portable/dsse';
import { ReceiptProblem, refuseOversized } from '../receipts/portable/open';
import { decodeText } from '../text/encoding';
import { EXIT, UsageError } from './exit';
import { readInput } from './files';
import { markOf, printable } from './terminal';

async function readKey(file: string) {
  const key = readPublicKey(decodeText(await readInput(file)) ?? '');
  if (!key) throw new UsageError(`${file} holds no Ed25519 public key. The sender’s server gives it at /api/keys.`);
  return key;
}

export async function verifyFile(file: string, options: { key?: string }): Promise<number> {
  const key = options.key ? await readKey(options.key) : null;
  try {
    const { header, fingerprint, steps, isAuthentic } = checkProof(await readInput(file, refuseOversized), key);
    for (const { label, passed, says } of steps) console.log(`${markOf(passed)} ${label.padEnd(10)}${printable(says)}`);
    console.log(`\nRecorded status  ${header.status} (${STATUS_WORDS[header.status]})`);
    console.log(`Task             ${printable(header.task_id)}, ended ${header.finished_at}`);
    console.log(`Model            ${printable(header.model)}`);
    console.log(`Key fingerprint  ${fingerprint}`);
    return isAuthentic ? EXIT.success : EXIT.failure;
  } catch (error) {
    if (!(error instanceof ReceiptProblem)) throw error;
    console.error(error.message);
    return error.code === 'edited' || error.code === 'foreign' ? EXIT.failure : EXIT.usage;
  }
}
