import { createHash } from 'node:crypto';
import type { EventRow } from '../store/event-rows';
import type { SigningKey } from './signing-key';

const SEAL_TYPE = 'application/vnd.proofrun.seal.v1';

/** A running digest of a task's rows exactly as they are stored. */
export class RecordDigest {
  private readonly hash = createHash('sha256');

  constructor(taskId: string, rows: EventRow[]) {
    this.hash.update(taskId);
    for (const row of rows) this.add(row);
  }

  add({ seq, type, data, outcome = '' }: EventRow): void {
    this.hash.update(`\n${seq} ${type} ${data.length} ${outcome.length}\n`).update(data).update(outcome);
  }

  /** Ed25519 signs deterministically, so a seal is checked by making it again. */
  seal(key: SigningKey): string {
    return key.sign(SEAL_TYPE, this.hash.copy().digest());
  }
}
