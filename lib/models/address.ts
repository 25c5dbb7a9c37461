// A `base_url` may end in a query, such as Azure's api-version, which belongs after the path of every request.
import type { ProviderConfig } from '../config/schema';
import { PROVIDER_TYPES } from './provider-types/registry';

/** What a request's path is added to. */
export function rootOf({ type, base_url }: ProviderConfig): string {
  const root = base_url.split(/[?#]/)[0]!.replace(/\/+$/, '');
  return PROVIDER_TYPES[type].completeRoot?.(root) ?? root;
}

export function withQueryOf({ base_url }: ProviderConfig, url: string): string {
  if (!base_url.includes('?')) return url;
  return url + (url.includes('?') ? '&' : '?') + new URL(base_url).search.slice(1);
}
