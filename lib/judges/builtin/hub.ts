// Fetches one of the model's files from its hub.
import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { getProxyForUrl } from 'proxy-from-env';
import { Agent, fetch, Pool, ProxyAgent, type Dispatcher } from 'undici';
import type { Environment } from '../../config/config-file';
import { messageOf } from '../../text/wording';
import { JudgeFailure } from './failure';
import type { ModelManifest, PinnedFile } from './model-manifest';

const DEFAULT_HUB = 'https://huggingface.co';
const OTHER_WAYS = 'Set HF_ENDPOINT to a mirror, or fill the folder by hand, as docs/claims.md describes.';

function hubAddress(env: Environment): URL {
  const address = URL.parse(`${(env.HF_ENDPOINT || DEFAULT_HUB).trim().replace(/\/+$/, '')}/`);
  if (address && /^https?:$/.test(address.protocol) && !address.username && !address.password) return address;
  throw new JudgeFailure(`HF_ENDPOINT must be an http or https address with no password, such as ${DEFAULT_HUB}.`);
}

/** A hub sends large files from another host, so the proxy is chosen for each host. */
const proxiedAgent = () =>
  new Agent({
    factory(origin, options) {
      const proxy = getProxyForUrl(String(origin));
      return proxy ? new ProxyAgent(proxy) : new Pool(origin, options);
    },
  });

function rootCause(error: unknown): string {
  const { cause, code } = error as NodeJS.ErrnoException;
  return cause instanceof Error ? rootCause(cause) : messageOf(error) || String(code);
}

async function* chunksAt(url: URL, name: string, dispatcher: Dispatcher, signal: AbortSignal) {
  const response = await fetch(url, { dispatcher, signal }).catch((error: unknown) => {
    throw new JudgeFailure(
      `${url.host} could not be reached (${rootCause(error)}). Behind a proxy, set HTTPS_PROXY. ${OTHER_WAYS}`,
    );
  });
  if (!response.ok) {
    const isPassing = response.status === 429 || response.status >= 500;
    const remedy = isPassing ? 'Try again later.' : OTHER_WAYS;
    throw new JudgeFailure(`${url.host} answered ${response.status} when asked for ${name}. ${remedy}`);
  }
  try {
    yield* (response.body ?? []) as AsyncIterable<Uint8Array>;
  } catch (error) {
    throw new JudgeFailure(`The download of ${name} broke off (${rootCause(error)}). Try again.`);
  }
}

interface Transfer {
  env: Environment;
  /** Where to write it. After a failure, that file is worthless. */
  to: string;
  onBytes(received: number): void;
  signal: AbortSignal;
}

export async function fetchFile(model: ModelManifest, file: PinnedFile, { env, to, onBytes, signal }: Transfer) {
  const url = new URL(`${model.repository}/resolve/${model.revision}/${file.name}`, hubAddress(env));
  const output = await open(to, 'w');
  const agent = proxiedAgent();
  try {
    const hash = createHash('sha256');
    let received = 0;
    for await (const chunk of chunksAt(url, file.name, agent, signal)) {
      received += chunk.length;
      if (received > file.bytes) break;
      hash.update(chunk);
      await output.appendFile(chunk);
      onBytes(received);
    }
    if (received !== file.bytes || hash.digest('hex') !== file.sha256) {
      throw new JudgeFailure(
        `The ${file.name} that ${url.host} sent does not have the pinned size and SHA-256, so it was thrown away. ${OTHER_WAYS}`,
      );
    }
    await output.sync();
  } finally {
    await Promise.all([output.close(), agent.destroy()]);
  }
}
