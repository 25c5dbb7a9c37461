// Who may use a server that has a token: programs that send it, and people whose browser holds a session.
import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import type { Access } from '../config/settings';
import { Refusal } from '../contract/errors';

const COOKIE = 'proofrun_session';
const SESSION_SECONDS = 30 * 24 * 3600;

export interface Credentials {
  authorization?: string | null;
  cookie?: string | null;
}

const digest = (text: string) => createHash('sha256').update(text).digest();

/** In constant time, whatever the lengths. */
export const isSameSecret = (given: string, secret: string): boolean => timingSafeEqual(digest(given), digest(secret));

export const bearerOf = ({ authorization }: Credentials): string | undefined =>
  /^Bearer +(\S.*)$/i.exec(authorization ?? '')?.[1];

/** It does not hold the token, and stops working when the token changes. */
const sessionUntil = (expiry: number, token: string) =>
  `${expiry}.${createHmac('sha256', token).update(`session ${expiry}`).digest('base64url')}`;

export const sessionOf = ({ cookie }: Credentials): string | undefined =>
  new RegExp(`(?:^|; *)${COOKIE}=([^;]+)`).exec(cookie ?? '')?.[1];

export function hasSession(credentials: Credentials, token: string): boolean {
  const session = sessionOf(credentials) ?? '';
  const expiry = Number.parseInt(session);
  return expiry > Date.now() && isSameSecret(session, sessionUntil(expiry, token));
}

export function isAuthorised(credentials: Credentials, { token }: Pick<Access, 'token'>): boolean {
  return token === null || hasSession(credentials, token) || isSameSecret(bearerOf(credentials) ?? '', token);
}

/** A Set-Cookie value that begins a session, or with `ends`, ends it. */
export function sessionCookie({ token, publicUrl }: Access, ends = false): string {
  const value = ends || !token ? '' : sessionUntil(Date.now() + SESSION_SECONDS * 1000, token);
  const secure = publicUrl?.protocol === 'https:' ? '; Secure' : '';
  return `${COOKIE}=${value}; Path=/; HttpOnly; SameSite=Lax; Max-Age=${value ? SESSION_SECONDS : 0}${secure}`;
}

export const unauthorised = () =>
  new Refusal('unauthorized', 'This needs the server’s token: log in, or send it as Authorization: Bearer.');
