// The real npm, against a registry that has one small package laid out as onnxruntime-node is.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { create } from 'tar';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder, writeFiles } from '../../testing/product';
import { isRuntimeWhole } from './files';
import { installRuntime } from './runtime-packages';
import { readJudgeSetup } from './setup';

const PACKAGE = { name: 'small-runtime', version: '1.0.0' };
const TARBALL = 'small-runtime-1.0.0.tgz';

function makeTarball(folder: string): Buffer {
  const script = `node -e "fs.writeFileSync(process.env.SCRIPT_MARK, '')"`;
  writeFiles(join(folder, 'package'), {
    'package.json': JSON.stringify({ ...PACKAGE, scripts: { prepack: script, prepare: script, postinstall: script } }),
    'dist/index.js': '',
    'bin/napi-v6/linux/x64/binding.node': 'ours',
    'bin/napi-v6/linux/arm64/binding.node': 'another processor’s',
    'bin/napi-v6/win32/x64/binding.node': 'another system’s',
  });
  create({ cwd: folder, file: join(folder, TARBALL), gzip: true, sync: true }, ['package']);
  return readFileSync(join(folder, TARBALL));
}

async function prepare(behaviour: 'serves' | 'refuses' | 'hangs' = 'serves') {
  const folder = tempFolder();
  const tarball = makeTarball(folder);
  const asked: string[] = [];
  const registry = createServer(({ url = '', headers }, response) => {
    asked.push(url);
    const versions = { [PACKAGE.version]: { ...PACKAGE, dist: { tarball: `http://${headers.host}/${TARBALL}` } } };
    if (behaviour === 'refuses') response.writeHead(403).end();
    if (behaviour === 'serves') response.end(url.endsWith('.tgz') ? tarball : JSON.stringify({ ...PACKAGE, versions }));
  });
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => registry.close().closeAllConnections());

  const env: Record<string, string> = {
    npm_config_registry: `http://127.0.0.1:${(registry.address() as AddressInfo).port}`,
    npm_config_noproxy: '127.0.0.1',
    npm_config_cache: join(folder, 'cache'),
    SCRIPT_MARK: join(folder, 'script-ran'),
  };
  const pinned = {
    ...PACKAGE,
    bytes: tarball.length,
    integrity: `sha512-${createHash('sha512').update(tarball).digest('base64')}`,
  };
  const usual = readJudgeSetup({ PROOFRUN_MODELS_DIR: tempFolder() });
  const setup = { ...usual, platform: 'linux-x64', runtime: { ...usual.runtime, packages: [pinned] } };
  const install = (signal = new AbortController().signal) =>
    installRuntime(setup, { env, scratch: tempFolder(), signal });
  return { setup, pinned, tarball, env, asked, install };
}

test('comes from the user’s registry, runs no script, and keeps only this platform’s binaries', async () => {
  const { setup, env, asked, install } = await prepare();
  await install();
  const files = readdirSync(setup.runtimeFolder, { recursive: true, encoding: 'utf8' });
  const binaries = files.filter((name) => name.endsWith('.node'));
  expect(binaries.map((name) => readFileSync(join(setup.runtimeFolder, name), 'utf8'))).toEqual(['ours']);
  expect(await isRuntimeWhole(setup.runtimeFolder)).toBe(true);
  expect(asked).toContain(`/${TARBALL}`);
  expect(existsSync(env.SCRIPT_MARK!)).toBe(false);
});

test('a package with another digest is not unpacked', async () => {
  const { setup, pinned, install } = await prepare();
  pinned.integrity = 'sha512-other';
  await expect(install()).rejects.toThrow('that npm fetched does not have the pinned digest');
  expect(readdirSync(setup.folder)).toEqual([]);
});

test('a tarball in the models folder is checked, and used instead of npm', async () => {
  const { setup, tarball, asked, install } = await prepare();
  writeFileSync(join(setup.folder, TARBALL), tarball.subarray(1));
  await expect(install()).rejects.toThrow('Replace or remove it');
  writeFileSync(join(setup.folder, TARBALL), tarball);
  await install();
  expect(await isRuntimeWhole(setup.runtimeFolder)).toBe(true);
  expect(asked).toEqual([]);
});

test('a registry that refuses, and a machine without npm, are named', async () => {
  const { env, install } = await prepare('refuses');
  await expect(install()).rejects.toThrow(/npm could not fetch small-runtime@1.0.0 \(403 Forbidden/);
  env.PATH = tempFolder();
  await expect(install()).rejects.toThrow('npm could not be run');
});

test('a cancel does not wait for npm', async () => {
  const { setup, asked, install } = await prepare('hangs');
  const controller = new AbortController();
  const installing = install(controller.signal);
  await expect.poll(() => asked.length).toBe(1);
  controller.abort();
  await expect(installing).rejects.toThrow();
  expect(readdirSync(setup.folder)).toEqual([]);
});
