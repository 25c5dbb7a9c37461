// What counts as local. The transport holds every request of a `local_only` task to it.
import type { ProviderConfig } from '../config/schema';
import type { Locality } from '../contract/models';
import { isLoopbackUrl } from '../text/addresses';

export function providerLocality({ local, base_url }: ProviderConfig): Locality {
  if (local !== undefined) return { local, why: `the configuration marks it "local": ${local}` };
  if (isLoopbackUrl(base_url)) return { local: true, why: 'its address is on this computer' };
  return { local: false, why: 'its address is not on this computer' };
}

/** `told` is what the provider says of the model. The name counts for any type, since Ollama can be reached as another. */
export function modelLocality(provider: ProviderConfig, model: string, told?: { isForwarded?: boolean }): Locality {
  const locality = providerLocality(provider);
  return locality.local && (told?.isForwarded || /[:-]cloud$/i.test(model.trim()))
    ? { local: false, why: 'it is one of Ollama’s cloud models' }
    : locality;
}
