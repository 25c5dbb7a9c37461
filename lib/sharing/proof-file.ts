// From a stored log to a proof. It touches no database, so that a thread can do it.
import type { KeyObject } from 'node:crypto';
import { Refusal } from '../contract/errors';
import type { TaskEvent } from '../contract/events';
import { inMebibytes, LIMITS } from '../contract/limits';
import type { Detail } from '../contract/receipt';
import { reduceTask } from '../contract/reduce';
import type { Status, Task } from '../contract/task';
import { RecordDigest } from '../signing/seal';
import { signingKeyOf, type SigningKey } from '../signing/signing-key';
import { toEvent } from '../store/event-rows';
import { rowsOf, type PackedLog } from '../store/packed-log';
import type { ProofLinks } from './proof-markup';
import { predicateOf, signReceipt } from './statement';

/** The server's thread still has to send a page. */
const PAGE_BYTES = 3 * 2 ** 20;
/** The bulk of a log, of which a verdict says nothing. */
const BULK: string[] = ['model.replied', 'tool.started', 'tool.finished'] satisfies TaskEvent['type'][];

export interface StoredRecord {
  id: string;
  status: Status;
  seal: string | null;
  log: PackedLog;
}

export interface ProofOrder {
  form: 'predicate' | 'receipt' | 'report' | 'page';
  detail: Detail;
  links?: ProofLinks;
}

function altered(): never {
  throw new Refusal(
    'record_altered',
    'This task’s record was changed after it ended, or was sealed with another key. Proofrun will not vouch for it.',
  );
}

export function tooLarge({ form }: ProofOrder): never {
  const instead = form === 'report' ? 'Try its receipt, or share only the verdict.' : 'Share only the verdict.';
  throw new Refusal(
    'too_large',
    `This task’s record is too large for a ${form}: one that can be checked has at most ${inMebibytes(LIMITS.receiptBytes)}. ${instead}`,
  );
}

/** The task as it was when it ended. Everything that is signed or shared comes through here. */
function sealed(
  { id, status, seal, log }: StoredRecord,
  detail: Detail,
  key: SigningKey,
): { task: Task; seal: string } {
  const digest = new RecordDigest(id, []);
  const needed = [];
  for (const row of rowsOf(log)) {
    digest.add(row);
    if (detail === 'full' || !BULK.includes(row.type)) needed.push(row);
  }
  if (seal !== digest.seal(key, 'ended')) altered();
  const task = reduceTask(needed.map(toEvent));
  // Lists show the status that is kept beside the log, which the seal does not cover.
  return task.status === status ? { task, seal } : altered();
}

async function proofText(record: StoredRecord, order: ProofOrder, key: SigningKey): Promise<string> {
  const { form, detail, links = {} } = order;
  const { task, seal } = sealed(record, detail, key);
  const predicate = predicateOf(task, detail, key.public);
  if (form === 'predicate') return JSON.stringify(predicate);
  if (form === 'page') return (await import('./proof-markup')).proofMarkup(predicate, links, PAGE_BYTES);
  const receipt = JSON.stringify(signReceipt(predicate, seal, key));
  if (form === 'receipt') return receipt;
  // A report holds its receipt in base64.
  if ((receipt.length * 4) / 3 > LIMITS.receiptBytes) tooLarge(order);
  return (await import('./report')).renderReport(predicate, receipt, key);
}

const isTooLongForText = (error: unknown) =>
  error instanceof RangeError || (error as NodeJS.ErrnoException).code === 'ERR_STRING_TOO_LONG';

/** In UTF-8. Refuses to make a file that `checkProof` would refuse for its size. */
export async function proofFile(record: StoredRecord, order: ProofOrder, privateKey: KeyObject): Promise<ArrayBuffer> {
  const text = await proofText(record, order, signingKeyOf(privateKey)).catch((error: unknown) =>
    isTooLongForText(error) ? tooLarge(order) : Promise.reject(error),
  );
  if (Buffer.byteLength(text) > LIMITS.receiptBytes) tooLarge(order);
  return new TextEncoder().encode(text).buffer;
}
