import {
  PAYLOAD_TYPE,
  PREDICATE_TYPE,
  predicateSchema,
  STATEMENT_TYPE,
  type Detail,
  type Envelope,
  type Predicate,
  type PublicKey,
} from '../contract/receipt';
import type { Task } from '../contract/task';
import { hintsGiven } from '../receipts/hints';
import { productSubjects, subjectOf } from '../receipts/subjects';
import type { SigningKey } from '../signing/signing-key';
import { VERIFIER_VERSION } from '../verify/verify';

export function predicateOf(task: Task, detail: Detail, signer: PublicKey): Predicate {
  return predicateSchema.parse({
    ...task,
    ...task.requirements,
    detail,
    task_id: task.id,
    is_reply: task.reply_to !== null,
    is_rerun: task.rerun_of !== null,
    hint_given: hintsGiven({ ...task, ...task.requirements }).length > 0,
    verifier_version: task.verifications.at(-1)?.verifier_version ?? VERIFIER_VERSION,
    signer,
  });
}

export function signReceipt(predicate: Predicate, seal: string, key: SigningKey): Envelope {
  const products = predicate.detail === 'full' ? productSubjects(predicate) : [];
  // The seal stands for the record. No one without the key can make it, so its digest gives no short answer away.
  const hasAnswer = predicate.detail === 'full' && predicate.answer !== null;
  const subject = hasAnswer ? products : [subjectOf('record', seal), ...products];
  const payload = Buffer.from(
    JSON.stringify({ _type: STATEMENT_TYPE, subject, predicateType: PREDICATE_TYPE, predicate }),
  );
  return {
    payloadType: PAYLOAD_TYPE,
    payload: payload.toString('base64'),
    signatures: [{ keyid: key.public.keyid, sig: key.sign(PAYLOAD_TYPE, payload) }],
  };
}
