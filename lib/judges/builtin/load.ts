// Loads the runtime and the model from the models folder, once they are known to be whole.
import { createRequire } from 'node:module';
import { totalmem } from 'node:os';
import { join } from 'node:path';
import { megabytes } from '../../contract/judges';
import { messageOf } from '../../text/wording';
import { loadClassifier } from '../entailment/classifier';
import { DamagedJudge, describeDamage, JudgeFailure } from './failure';
import { findDamage } from './files';
import type { JudgeSetup } from './setup';

/** Past a container's limit no allocation fails: the system kills the whole process. */
function requireMemory(needed: number): void {
  const limit = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  if (needed <= limit) return;
  throw new JudgeFailure(
    `The built-in judge needs ${megabytes(needed)} of memory, and Proofrun may use only ${megabytes(limit)}. Give it more, or name a chat model as the judge.`,
  );
}

function loadRuntime(folder: string) {
  try {
    return createRequire(join(folder, 'index.js'))('onnxruntime-node');
  } catch (error) {
    // The message can reach a receipt, which is no place for this machine's paths.
    const [cause] = messageOf(error).replaceAll(folder, '…').split('\n');
    throw new JudgeFailure(
      `The built-in judge’s runtime does not load on this system (${cause}). On Linux it needs glibc, which Alpine lacks. Name a chat model as the judge instead.`,
    );
  }
}

export async function loadJudge(setup: JudgeSetup) {
  requireMemory(setup.model.memory_bytes ?? 0);
  const damage = await findDamage(setup);
  if (damage) throw new DamagedJudge(describeDamage(damage));
  return loadClassifier(setup.modelFolder, loadRuntime(setup.runtimeFolder));
}
