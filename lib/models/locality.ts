// What counts as local. The transport holds every request of a `local_only` task to it.
import type { Locality } from '../contract/models';
import { isLoopbackUrl } from '../text/addresses';
import type { Provider } from './hosted';

export function providerLocality({ local, base_url, isHosted }: Provider): Locality {
  // On this computer, such a server is most often a gateway or a tunnel.
  if (isHosted) return { local: false, why: 'it was added as a hosted provider' };
  if (local !== undefined) return { local, why: `the configuration marks it "local": ${local}` };
  if (isLoopbackUrl(base_url)) return { local: true, why: 'its address is on this computer' };
  return { local: false, why: 'its address is not on this computer' };
}

/** `told` is what the provider says of the model. The name counts for any type, since Ollama can be reached as another. */
export function modelLocality(provider: Provider, model: string, told?: { isForwarded?: boolean }): Locality {
  const locality = providerLocality(provider);
  return locality.local && (told?.isForwarded || /[:-]cloud$/i.test(model.trim()))
    ? { local: false, why: 'it is one of Ollama’s cloud models' }
    : locality;
}
