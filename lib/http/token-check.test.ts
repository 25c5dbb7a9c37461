import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { readAccess } from '../config/settings';
import { hasSession, sessionCookie } from './credentials';
import { Throttle } from './throttle';
import { CALLER_HEADER, createTokenCheck } from './token-check';

vi.mock('node:timers/promises', () => ({ setTimeout: vi.fn() }));
afterEach(() => void vi.useRealTimers().clearAllMocks());

const access = readAccess({ PROOFRUN_TOKEN: 'right' });
const cookieFor = (token: string) => sessionCookie({ ...access, token }).split(';')[0]!;
const request = (headers: IncomingHttpHeaders, url = '/api/tasks') =>
  ({ url, headers, socket: { remoteAddress: 'caller' } }) as IncomingMessage;

test('wrong tries are slowed more and more, then refused, then forgotten', () => {
  const throttle = new Throttle();
  const waits = Array.from({ length: 16 }, () => throttle.delayFor('a', false, 0));
  expect(waits.slice(0, 9)).toEqual([0, 0, 0, 0, 250, 750, 1750, 3750, 5750]);
  expect(() => throttle.delayFor('a', true, 0)).toThrow('too many wrong tokens');
  expect(throttle.delayFor('b', false, 0)).toBe(0);
  expect(throttle.delayFor('a', true, 20_000)).toBe(throttle.delayFor('a', false, 20_000));
  expect([1, 2, 3, 4].map(() => throttle.delayFor('a', false, 3_600_000))).toEqual([0, 0, 0, 0]);
});

test('the cookie is hidden from scripts and other sites, and does not hold the token', () => {
  expect(sessionCookie(access)).toMatch(/; HttpOnly; SameSite=Lax; Max-Age=2592000$/);
  expect(sessionCookie(access)).not.toContain('right');
  expect(sessionCookie({ ...access, publicUrl: new URL('https://proofrun.example') })).toMatch(/; Secure$/);
  expect(sessionCookie(access, true)).toMatch(/^\w+=;.*Max-Age=0/);
});

test('a session ends with its time or its token, and cannot be extended', () => {
  vi.useFakeTimers();
  const cookie = `theme=dark; ${cookieFor('right')}`;
  expect([hasSession({ cookie }, 'right'), hasSession({ cookie }, 'changed')]).toEqual([true, false]);
  expect(hasSession({ cookie: cookie.replace(/=(\d)/, '=9$1') }, 'right')).toBe(false);
  vi.advanceTimersByTime(30 * 24 * 3600_000);
  expect(hasSession({ cookie }, 'right')).toBe(false);
});

test.each([
  ['tokens', (guess: string) => ({ authorization: `Bearer ${guess}` })],
  ['cookies', (guess: string) => ({ cookie: cookieFor(guess) })],
])('wrong %s slow the next try, but not a browser that is logged in', async (_, headersFor) => {
  vi.useFakeTimers();
  const { admits } = createTokenCheck(access);
  const cookie = cookieFor('right');
  await admits(request({ cookie }));
  vi.advanceTimersByTime(1);
  for (const guess of 'abcd') expect(await admits(request(headersFor(guess)))).toBe(false);
  expect(await admits(request({ cookie }))).toBe(true);
  expect(sleep).not.toHaveBeenCalled();
  expect(await admits(request(headersFor('right')))).toBe(true);
  expect(sleep).toHaveBeenCalledWith(250);
});

test('a tab that keeps sending a stale cookie slows no one', async () => {
  const { admits } = createTokenCheck(access);
  const cookie = cookieFor('earlier');
  for (let poll = 0; poll < 30; poll++) expect(await admits(request({ cookie }))).toBe(false);
  expect(sleep).not.toHaveBeenCalled();
});

test('a public path passes on no untried credentials, and no caller of the sender’s choice', async () => {
  const headers = { authorization: 'Bearer guess', cookie: cookieFor('guess'), [CALLER_HEADER]: 'chosen' };
  expect(await createTokenCheck(access).admits(request(headers, '/login'))).toBe(true);
  expect(headers).toEqual({ [CALLER_HEADER]: 'caller' });
});

test.each([
  ...['/verify/', '/login/', '/api/keys/', '/v/', '/v/a/', '/v/a/report.html', '/v/a/b'].map(
    (url) => [url, true] as const,
  ),
  ...['/', '/verify/a', '/values', '/v/../api/tasks', '/v/%2e%2e/tasks', '/api/keys/a'].map(
    (url) => [url, false] as const,
  ),
])('whether %s is public is %s', async (url, isPublic) => {
  expect(await createTokenCheck(access).admits(request({}, url))).toBe(isPublic);
});
