import { expect, test } from 'vitest';
import { crossSiteRefusal } from './cross-site';

const access = { publicUrl: new URL('https://proofrun.example') };

test.each([
  ['GET', 'localhost:3000', undefined, undefined],
  ['GET', '[::1]:3000', undefined, undefined],
  ['GET', 'PROOFRUN.example', undefined, undefined],
  ['GET', undefined, undefined, 'forbidden_host'],
  ['GET', 'other.example', undefined, 'forbidden_host'],
  ['GET', 'localhost.other.example', undefined, 'forbidden_host'],
  ['GET', 'other.example@localhost', undefined, 'forbidden_host'],
  ['GET', 'localhost:3000', 'https://other.example', undefined],
  ['POST', 'localhost:3000', undefined, undefined],
  ['POST', 'localhost:3000', 'http://localhost:3000', undefined],
  ['POST', 'localhost:3000', 'https://proofrun.example', undefined],
  ['POST', 'localhost:3000', 'http://localhost:4000', 'forbidden_origin'],
  ['POST', 'localhost:3000', 'null', 'forbidden_origin'],
  ['POST', 'proofrun.example', 'http://proofrun.example', 'forbidden_origin'],
  ['DELETE', 'localhost:3000', 'https://other.example', 'forbidden_origin'],
])('%s with Host %s and Origin %s: %s', (method, host, origin, code) => {
  expect(crossSiteRefusal(method, { host, origin }, access)?.code).toBe(code);
});

test('with no public URL, only loopback is a host', () => {
  expect(crossSiteRefusal('GET', { host: 'proofrun.example' }, { publicUrl: null })?.status).toBe(403);
});
