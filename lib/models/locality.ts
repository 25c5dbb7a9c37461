// The one place that decides where a `local_only` task's text may go.
import type { ProviderConfig } from '../config/schema';
import { isLoopbackUrl } from '../text/addresses';

export interface Locality {
  local: boolean;
  /** Completes "local, because…" or "remote, because…". */
  why: string;
}

export function providerLocality({ local, base_url }: ProviderConfig): Locality {
  if (local !== undefined) return { local, why: `the configuration marks it "local": ${local}` };
  if (isLoopbackUrl(base_url)) return { local: true, why: 'its address is on this computer' };
  return { local: false, why: 'its address is not on this computer' };
}

export function modelLocality(provider: ProviderConfig, model: string): Locality {
  const locality = providerLocality(provider);
  return locality.local && /[:-]cloud$/i.test(model.trim())
    ? { local: false, why: 'it is one of Ollama’s cloud models' }
    : locality;
}

export const describeLeak = (name: string, { why }: Locality): string =>
  `The task is local_only, but ${name} is remote: ${why}. Nothing was sent. Choose a local one.`;
