// Which judge this machine runs, and where its files go.
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import type { Environment } from '../../config/config-file';
import { MODEL, RUNTIME, type RuntimeManifest } from './manifest';
import { readModelManifest, type ModelManifest } from './model-manifest';

export interface JudgeSetup {
  model: ModelManifest;
  runtime: RuntimeManifest;
  platform: string;
  /** The models folder, which holds the other two. */
  folder: string;
  modelFolder: string;
  runtimeFolder: string;
}

function userCache(env: Environment): string {
  if (process.platform === 'win32') return join(env.LOCALAPPDATA || join(homedir(), 'AppData/Local'), 'proofrun');
  if (process.platform === 'darwin') return join(homedir(), 'Library/Caches/proofrun');
  return join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'proofrun');
}

export function readJudgeSetup(env: Environment): JudgeSetup {
  const model = env.PROOFRUN_JUDGE_MANIFEST ? readModelManifest(env.PROOFRUN_JUDGE_MANIFEST) : MODEL;
  const platform = `${process.platform}-${process.arch}`;
  const folder = resolve(env.PROOFRUN_MODELS_DIR || join(userCache(env), 'models'));
  return {
    model,
    runtime: RUNTIME,
    platform,
    folder,
    // Two releases of Proofrun, and two kinds of machine, can share the folder.
    modelFolder: join(folder, `${basename(model.repository)}-${model.revision.slice(0, 7)}`),
    runtimeFolder: join(folder, `onnxruntime-${RUNTIME.version}-${platform}`),
  };
}

export const sizeOf = (items: { bytes: number }[]): number => items.reduce((sum, { bytes }) => sum + bytes, 0);

export const downloadSize = ({ model, runtime }: JudgeSetup): number => sizeOf(model.files) + sizeOf(runtime.packages);

export function whyUnsupported({ runtime, platform }: JudgeSetup): string | null {
  if (runtime.platforms.includes(platform)) return null;
  return `The built-in judge cannot run on ${platform}: its runtime is made only for ${runtime.platforms.join(', ')}. Name a chat model as the judge instead.`;
}
