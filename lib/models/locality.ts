// What counts as local. The transport holds every request of a `local_only` task to it.
import type { ProviderConfig } from '../config/schema';
import type { Locality } from '../contract/models';
import { isLoopbackUrl } from '../text/addresses';
import { isJsonObject } from '../text/json';

export function providerLocality({ local, base_url }: ProviderConfig): Locality {
  if (local !== undefined) return { local, why: `the configuration marks it "local": ${local}` };
  if (isLoopbackUrl(base_url)) return { local: true, why: 'its address is on this computer' };
  return { local: false, why: 'its address is not on this computer' };
}

/** `entry` is what Ollama says of the model, where that is known: a copy of a cloud model can have any name. */
export function modelLocality(provider: ProviderConfig, model: string, entry?: unknown): Locality {
  const locality = providerLocality(provider);
  const isForwarded = isJsonObject(entry) && Boolean(entry.remote_host || entry.remote_model);
  return locality.local && (isForwarded || /[:-]cloud$/i.test(model.trim()))
    ? { local: false, why: 'it is one of Ollama’s cloud models' }
    : locality;
}

export const describeDoubt = (name: string, cause: string): string =>
  `The task is local_only, and Ollama could not describe ${name}, so it may be a cloud model. Nothing was sent. ${cause}`;
