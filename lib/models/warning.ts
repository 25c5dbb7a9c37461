import type { Environment } from '../config/config-file';
import type { ProviderConfig } from '../config/schema';
import { PATIENCE_SECONDS } from './catalogue';
import { withKey } from './keys';
import { PROVIDER_TYPES } from './provider-types/registry';
import { inquire } from './transport';

/** What is amiss with a server that works. One that does not answer has a problem instead, which its catalogue gives. */
export async function warningOf(provider: ProviderConfig, env: Environment): Promise<string | null> {
  const { warning } = PROVIDER_TYPES[provider.type];
  if (!warning) return null;
  try {
    const timeout = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
    return warning.read(await inquire(withKey(provider, env), warning.path, timeout));
  } catch {
    return null;
  }
}
