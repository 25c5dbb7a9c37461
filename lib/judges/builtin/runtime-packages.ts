// Fetches ONNX Runtime with the user's own npm, so that their registry, proxy and login hold. No script of it is run.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import spawn from 'cross-spawn';
import { extract } from 'tar';
import type { Environment } from '../../config/config-file';
import { shorten } from '../../text/wording';
import { JudgeFailure } from './failure';
import { digestOf, RUNTIME_LIST } from './files';
import type { PinnedPackage } from './manifest';
import type { PinnedFile } from './model-manifest';
import type { JudgeSetup } from './setup';

const BY_HAND = 'fill the folder by hand, as docs/claims.md describes';

interface Work {
  env: Environment;
  /** A folder on the same disk, which is removed afterwards. */
  scratch: string;
  signal: AbortSignal;
}

export const tarballName = ({ name, version }: PinnedPackage): string => `${name}-${version}.tgz`;

/** npm's own words for the cause, without its advice and the path of its log. */
function causeIn(output: string): string {
  const lines = output.split('\n').map((line) => line.replace(/^npm (?:error|ERR!)(?: \d{3}(?= \d{3}))?/, '').trim());
  const cause = lines.find((line) => line && !/^(?:code|errno|syscall|path|npm) /.test(line)) ?? 'it gave no reason';
  return shorten(cause.replace(/\/\/[^/\s]*@/g, '//'), 300);
}

async function pack(pinned: PinnedPackage, { env, scratch, signal }: Work): Promise<string> {
  const spec = `${pinned.name}@${pinned.version}`;
  const options = ['--ignore-scripts', '--dry-run=false', '--json=false', '--color=false', '--loglevel=error'];
  const npm = spawn('npm', ['pack', spec, `--pack-destination=${scratch}`, '--update-notifier=false', ...options], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
    signal,
    // On SIGTERM, npm would finish its download first.
    killSignal: 'SIGKILL',
  });
  let output = '';
  npm.stderr?.on('data', (data) => {
    output += data;
  });
  const [code] = await once(npm, 'close').catch(() => {
    throw new JudgeFailure(
      `npm could not be run, and the judge’s runtime comes through it. Install npm, or ${BY_HAND}.`,
    );
  });
  if (code === 0) return join(scratch, tarballName(pinned));
  if (output.includes('ENOSPC'))
    throw new JudgeFailure(`npm could not fetch ${spec}: a disk is full. Free some space.`);
  throw new JudgeFailure(`npm could not fetch ${spec} (${causeIn(output)}). Check npm’s settings, or ${BY_HAND}.`);
}

/** The one that the user put into the models folder, or else npm's. */
async function tarballOf(pinned: PinnedPackage, folder: string, work: Work): Promise<string> {
  const byHand = join(folder, tarballName(pinned));
  const tarball = existsSync(byHand) ? byHand : await pack(pinned, work);
  const digest = await digestOf(tarball, 'sha512', work.signal);
  if (`sha512-${digest.toString('base64')}` === pinned.integrity) return tarball;
  throw new JudgeFailure(
    tarball === byHand
      ? `${byHand} does not have the pinned digest. Replace or remove it.`
      : `The ${tarballName(pinned)} that npm fetched does not have the pinned digest, so it was thrown away. Check npm’s registry.`,
  );
}

async function unpack(tarball: string, into: string, platform: string): Promise<void> {
  function isNeeded(path: string): boolean {
    const [, system, processor] = /^package\/bin\/[^/]+\/([^/]+)\/([^/]+)\//.exec(path) ?? [];
    return system ? `${system}-${processor}` === platform : !/^package\/(?:lib|script)\/|\.(?:map|ts)$/.test(path);
  }
  await mkdir(into, { recursive: true });
  // Each read is inflated on the server's thread, so the reads are small.
  const maxReadSize = 1 << 18;
  await extract({
    file: tarball,
    cwd: into,
    strip: 1,
    strict: true,
    preserveOwner: false,
    filter: isNeeded,
    maxReadSize,
  });
}

async function listFiles(folder: string): Promise<PinnedFile[]> {
  const files = [];
  for (const name of await readdir(folder, { recursive: true })) {
    const path = join(folder, name);
    const stats = await stat(path);
    if (stats.isFile())
      files.push({ name, bytes: stats.size, sha256: (await digestOf(path, 'sha256')).toString('hex') });
  }
  return files;
}

export async function installRuntime({ runtime, platform, folder, runtimeFolder }: JudgeSetup, work: Work) {
  const unpacked = join(work.scratch, 'runtime');
  for (const pinned of runtime.packages) {
    const tarball = await tarballOf(pinned, folder, work);
    await unpack(tarball, join(unpacked, 'node_modules', pinned.name), platform);
    work.signal.throwIfAborted();
  }
  await writeFile(join(unpacked, RUNTIME_LIST), JSON.stringify(await listFiles(unpacked)));
  await rm(runtimeFolder, { recursive: true, force: true });
  await rename(unpacked, runtimeFolder);
}
