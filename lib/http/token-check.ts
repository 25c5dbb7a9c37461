// The first of two checks of the token: this one at the door, the other wherever a route or page gets the runtime.
import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Access } from '../config/settings';
import { bearerOf, hasSession, isSameSecret, sessionOf } from './credentials';
import { Throttle } from './throttle';

// With or without a last slash. All of /v is public: the holder of a mangled link has no token to log in with.
const PUBLIC_PATH =
  /^\/(?:api\/(?:health|keys|session)|login|verify|v(?:\/.*)?|_next\/static\/.+|icon\.svg|robots\.txt)\/?$/;

const REMEMBERED_SESSIONS = 1000;

/** Set by the server, whatever the request said. */
export const CALLER_HEADER = 'x-proofrun-caller';

export function createTokenCheck({ token }: Access) {
  const throttle = new Throttle();
  const triedSessions = new Set<string>();

  async function slowed(isRight: boolean, caller: string): Promise<boolean> {
    const delay = throttle.delayFor(caller, isRight);
    if (delay) await sleep(delay);
    return isRight;
  }

  const tryToken = (given: string, caller: string) => slowed(token === null || isSameSecret(given, token), caller);

  /** Anyone can make a session from a guess at the token, so a new one is a try too. Sending it again tells nothing. */
  async function trySession(session: string, isRight: boolean, caller: string): Promise<boolean> {
    if (triedSessions.has(session)) return isRight;
    await slowed(isRight, caller);
    triedSessions.add(session);
    if (triedSessions.size > REMEMBERED_SESSIONS) triedSessions.delete(triedSessions.values().next().value!);
    return isRight;
  }

  return {
    tryToken,

    /** Removes the credentials that it did not throttle, so that nothing behind it can try them. */
    async admits({ url = '/', headers, socket }: IncomingMessage): Promise<boolean> {
      const caller = socket.remoteAddress ?? '';
      headers[CALLER_HEADER] = caller;
      if (token === null) return true;
      const session = sessionOf(headers);
      const bearer = bearerOf(headers);
      const isPublic = URL.canParse(url, 'http://host') && PUBLIC_PATH.test(new URL(url, 'http://host').pathname);
      if (isPublic && session && !triedSessions.has(session)) delete headers.cookie;
      if (isPublic || (session && (await trySession(session, hasSession(headers, token), caller)))) {
        delete headers.authorization;
        return true;
      }
      return bearer !== undefined && tryToken(bearer, caller);
    },
  };
}

export type TokenCheck = ReturnType<typeof createTokenCheck>;
