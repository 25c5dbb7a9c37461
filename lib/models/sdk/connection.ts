import { asResponse } from '../body';
import type { Channel } from '../transport';

/** What every SDK package is created with, so that it reads no environment and sends only through the channel. */
export const connectionOf = ({ root, send }: Channel) => ({
  baseURL: root,
  // The channel sets the key. Without one here, the SDK would look in the environment.
  apiKey: 'unused',
  fetch: (url: string | URL | Request, request?: RequestInit) => send(String(url), request).then(asResponse),
});
