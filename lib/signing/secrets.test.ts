import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { secretsUnder } from './secrets';

const [ours, theirs] = [1, 2].map(() => generateKeyPairSync('ed25519').privateKey);
const ADDRESS = 'https://api.example/v1';
const locked = secretsUnder(ours).lock('sk-é', ADDRESS);

test('a secret unlocks after a restart, and is locked differently each time', () => {
  expect(secretsUnder(ours).unlock(locked, ADDRESS)).toBe('sk-é');
  expect(secretsUnder(ours).lock('sk-é', ADDRESS)).not.toBe(locked);
  expect(Buffer.from(locked, 'base64').includes('sk-')).toBe(false);
});

test('it does not unlock for another address or key, or once it is changed', () => {
  const bytes = Buffer.from(locked, 'base64');
  const changed = [...bytes.keys()].map((at) => Buffer.from(bytes.with(at, bytes[at] ^ 1)).toString('base64'));
  expect(secretsUnder(ours).unlock(locked, 'https://other.example/v1')).toBeNull();
  expect(secretsUnder(theirs).unlock(locked, ADDRESS)).toBeNull();
  for (const damaged of ['', 'x', ...changed]) expect(secretsUnder(ours).unlock(damaged, ADDRESS)).toBeNull();
});
