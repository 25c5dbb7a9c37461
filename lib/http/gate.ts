// The first of two checks of the token: this one at the door, the other wherever a route or page gets the runtime.
import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Access } from '../config/settings';
import { bearerOf, hasSession, isSameSecret } from './credentials';
import { Throttle } from './throttle';

const PUBLIC_PATH =
  /^\/(?:api\/(?:health|keys|session)|login|verify|v\/[^/]+(?:\/receipt\.json)?|_next\/static\/.+|icon\.svg|robots\.txt)$/;

/** Set by the server, whatever the request said. */
export const CALLER_HEADER = 'x-proofrun-caller';

export function createGate({ token }: Access) {
  const throttle = new Throttle();

  async function tryToken(given: string, caller: string): Promise<boolean> {
    const isRight = token === null || isSameSecret(given, token);
    const delay = throttle.delayFor(caller, isRight);
    if (delay) await sleep(delay);
    return isRight;
  }

  return {
    tryToken,

    async admits({ url = '/', headers, socket }: IncomingMessage): Promise<boolean> {
      const caller = (headers[CALLER_HEADER] = socket.remoteAddress ?? '');
      if (token === null) return true;
      const isPublic = URL.canParse(url, 'http://host') && PUBLIC_PATH.test(new URL(url, 'http://host').pathname);
      if (isPublic || hasSession(headers, token)) {
        // Behind the gate, a token that was not throttled here must not be tried.
        delete headers.authorization;
        return true;
      }
      const bearer = bearerOf(headers);
      return bearer !== undefined && tryToken(bearer, caller);
    },
  };
}

export type Gate = ReturnType<typeof createGate>;
