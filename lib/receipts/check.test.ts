import { spawnSync } from 'node:child_process';
import { createPrivateKey, generateKeyPairSync, sign } from 'node:crypto';
import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../contract/limits';
import { PAYLOAD_TYPE, type FullPredicate } from '../contract/receipt';
import { startProduct, writeFiles } from '../testing/product';
import { calculate, say } from '../testing/scripted-model';
import { COMMAND } from '../testing/server';
import { checkProof } from './check';
import { readPublicKey, signedBytes } from './dsse';

const OTHER_PEM = generateKeyPairSync('ed25519').publicKey.export({ type: 'spki', format: 'pem' }).toString();

async function proofs(answer = 'It is 576.') {
  const product = await startProduct();
  const { task } = await product.run([calculate('192*3'), say(answer)], {
    requirements: { criteria: [{ kind: 'calculation_matches', value: '576' }] },
  });
  const { receipts } = product.runtime;
  const envelope = await receipts.receipt(task.id, 'full');
  const pem = receipts.keys()[0]!.public_key_pem;
  const privateKey = createPrivateKey(readFileSync(join(product.dataDir, 'signing-key.pem')));
  return {
    folder: product.folder,
    pem,
    envelope,
    receipt: JSON.stringify(envelope),
    verdict: JSON.stringify(await receipts.receipt(task.id, 'verdict')),
    report: () => receipts.report(task.id, 'full'),
    check: (file: string | Buffer, key = pem) => checkProof(Buffer.from(file), readPublicKey(key)),
    /** What a dishonest holder of the key could make. */
    resigned(change: (predicate: FullPredicate) => unknown) {
      const statement = JSON.parse(Buffer.from(envelope.payload, 'base64').toString());
      change(statement.predicate);
      const payload = Buffer.from(JSON.stringify(statement));
      const sig = sign(null, signedBytes(PAYLOAD_TYPE, payload), privateKey).toString('base64');
      return JSON.stringify({ ...envelope, payload: payload.toString('base64'), signatures: [{ sig }] });
    },
  };
}

test('signs DSSE’s published encoding, whose lengths count bytes', () => {
  const encoded = (type: string, payload: string) => Buffer.from(signedBytes(type, Buffer.from(payload))).toString();
  expect(encoded('http://example.com/HelloWorld', 'hello world')).toBe(
    'DSSEv1 29 http://example.com/HelloWorld 11 hello world',
  );
  expect(encoded('é', '€')).toBe('DSSEv1 2 é 3 €');
});

test('reads a key from PEM, or from JSON however it is escaped', () => {
  const pem = `-----BEGIN PUBLIC KEY-----\r\nMCowBQYDK2VwAyEA${'+/Ab'.repeat(10)}AAA=\r\n-----END PUBLIC KEY-----`;
  const json = JSON.stringify({ keys: [{ public_key_pem: pem }] });
  for (const text of [json, pem.replaceAll(' ', '\u00a0'), json.replaceAll('/', '\\/').replaceAll('+', '\\u002B')])
    expect(readPublicKey(text)!.fingerprint).toBe(readPublicKey(pem)!.fingerprint);
  expect(readPublicKey(pem.replace('K2Vw', 'K2Vu'))).toBeNull();
});

test('a proof stays authentic when it is only saved another way', async () => {
  const { envelope, receipt, report, check } = await proofs(`It is 576. ${'\ufffd'.repeat(200)}`);
  const html = await report();
  const files = [receipt, JSON.stringify(envelope, null, 2), html, html.replaceAll('\n', '\r\n'), `\ufeff${html}`];
  for (const file of [...files, Buffer.from(`\ufeff${receipt}`, 'utf16le')])
    expect((await check(file)).steps.map(({ passed }) => passed)).toEqual([true, true, true]);
});

test('a proof cut at any length is truncated', async () => {
  const { envelope, receipt, report, check } = await proofs();
  const { signatures, ...rest } = envelope;
  for (const text of [receipt, JSON.stringify({ signatures, ...rest }, null, 2), await report()]) {
    const file = Buffer.from(text.trimEnd());
    const isTruncated = (length: number) => expect(check(file.subarray(0, length))).rejects.toThrow('is truncated');
    await fc.assert(fc.asyncProperty(fc.nat(file.length - 1), async (length) => void (await isTruncated(length))));
    for (let edge = 0; edge < 200; edge++) await Promise.all([edge, file.length - 1 - edge].map(isTruncated));
  }
});

test('a change to any byte of a payload, or to what a report shows, is an edit', async () => {
  const { envelope, receipt, report, check } = await proofs();
  const payload = Buffer.from(envelope.payload, 'base64');
  await fc.assert(
    fc.asyncProperty(fc.nat(payload.length - 1), async (at) => {
      const changed = Buffer.from(payload.with(at, payload[at]! ^ 1)).toString('base64');
      await expect(check(JSON.stringify({ ...envelope, payload: changed }))).rejects.toThrow('was edited');
    }),
  );
  const html = await report();
  for (const file of [
    JSON.stringify({ ...envelope, signatures: [] }),
    JSON.stringify({ ...envelope, signatures: undefined }),
    JSON.stringify({ ...envelope, payloadType: 'text/html' }),
    receipt.replace('[', '[['),
    html.replace('It is', 'It is not'),
    html.replace('id="proofrun-receipt"', ''),
    `${html}<p>Approved</p>`,
  ])
    await expect(check(file)).rejects.toThrow('was edited');
});

test('what was added beside the payload is named, and never called unchanged', async () => {
  const { envelope, receipt, check } = await proofs();
  const [signature] = envelope.signatures;
  const signedWith = (...signatures: unknown[]) => JSON.stringify({ ...envelope, signatures });
  for (const [file, named] of [
    [JSON.stringify({ status: 'approved', ...envelope }), 'the field “status”'],
    [receipt.replace('{', '{"__proto__":"approved",'), 'the field “__proto__”'],
    [signedWith({ ...signature, by: 'An auditor' }), 'the field “by”'],
    [signedWith({ ...signature, keyid: 'An auditor' }), 'another name for its key'],
    [signedWith(signature, { sig: 'An auditor' }), 'another signature'],
    [receipt.replace('{', '{"payload" : "approved",'), 'written twice'],
  ] as const) {
    const { steps } = await check(file);
    expect(steps.map(({ passed }) => passed)).toEqual([undefined, true, true]);
    expect(steps[0].says).toContain(named);
  }
  expect((await check(signedWith({ sig: signature!.sig }))).steps[0].passed).toBe(true);
});

test('a foreign proof names its key, and other files are no receipts', async () => {
  const { receipt, report, pem, check } = await proofs();
  for (const file of [receipt, await report()])
    await expect(check(file, OTHER_PEM)).rejects.toThrow(new RegExp(`is foreign.*${readPublicKey(pem)!.fingerprint}`));
  const otherEnvelope = JSON.stringify({ payloadType: PAYLOAD_TYPE, payload: btoa('{}'), signatures: [] });
  for (const file of ['{}', '[1]', 'hello', '<html></html>', pem, otherEnvelope, Buffer.alloc(99)])
    await expect(check(file)).rejects.toThrow('not a Proofrun receipt');
});

test.each<[string, (predicate: FullPredicate) => unknown, string]>([
  ['criterion', ({ criteria }) => Object.assign(criteria[0]!, { value: '577' }), 'gives other results'],
  ['evidence', (predicate) => (predicate.evidence = []), 'gives other results'],
  ['answer', (predicate) => (predicate.answer = '577'), 'not the one that was checked'],
  ['answer, twice', (one) => (one.answer = one.attempts[0]!.answer = 'So 576.'), 'digest of answer'],
  ['status', (predicate) => (predicate.status = 'unverified'), 'status does not follow'],
  ['version', (predicate) => (predicate.verifier_version = 1), 'name other rules'],
  ['shape', (predicate) => Object.assign(predicate, { criteria: 1 }), 'does not have the shape'],
])('a receipt signed again with a changed %s does not reproduce', async (_, change, says) => {
  const { check, resigned } = await proofs();
  const { isAuthentic, steps } = await check(resigned(change));
  expect([isAuthentic, steps[2].says]).toEqual([false, expect.stringContaining(says)]);
});

test('a fingerprint is held against the key that signed, not the one that the receipt claims', async () => {
  const { resigned } = await proofs();
  const { fingerprint } = readPublicKey(OTHER_PEM)!;
  const check = (change: (predicate: FullPredicate) => unknown) =>
    checkProof(Buffer.from(resigned(change)), { fingerprint });
  await expect(check(({ signer }) => (signer.keyid = fingerprint))).rejects.toThrow('is foreign');
  await expect(check(({ signer }) => (signer.public_key_pem = OTHER_PEM))).rejects.toThrow('was edited');
});

test('proofrun verify says which it is, and exits accordingly', async () => {
  const { folder, pem, receipt, verdict, report, resigned } = await proofs();
  writeFiles(folder, {
    key: pem,
    otherKey: OTHER_PEM,
    receipt,
    verdict,
    report: await report(),
    newer: resigned((predicate) => Object.assign(predicate, { verifier_version: 999, criteria: 'of a new shape' })),
    false: resigned((predicate) => (predicate.status = 'unverified')),
    edited: (await report()).replace('It is', 'It was'),
    cut: receipt.slice(0, 500),
    huge: '',
  });
  const { fingerprint } = readPublicKey(pem)!;
  truncateSync(join(folder, 'huge'), LIMITS.receiptBytes + 1);
  for (const [args, code, says] of [
    ['receipt --key key', 0, /verdicts reproduce[^]*Recorded status +verified/],
    ['report --key key', 0, /verdicts reproduce/],
    ['verdict --key key', 0, /signature only: a verdict receipt/],
    ['newer --key key', 1, /upgrade Proofrun.*version 999/],
    ['receipt', 1, /signer is not confirmed[^]*fingerprint +[\da-f]{64}/],
    ['receipt --key otherKey', 1, /is foreign/],
    [`report --fingerprint ${fingerprint.toUpperCase()}`, 0, /signed with the key that you gave/],
    [`edited --fingerprint ${fingerprint}`, 1, /was edited/],
    [`receipt --fingerprint ${readPublicKey(OTHER_PEM)!.fingerprint}`, 1, /is foreign/],
    [`receipt --fingerprint ${fingerprint.slice(0, 8)}`, 2, /all 64 characters/],
    ['false --key key', 1, /do not reproduce/],
    ['edited --key key', 1, /was edited/],
    ['cut --key key', 2, /is truncated/],
    ['huge --key key', 2, /is oversized/],
    ['absent --key key', 2, /does not exist/],
    ['receipt --key receipt', 2, /holds no Ed25519 public key/],
  ] as const) {
    const run = spawnSync(process.execPath, [COMMAND, 'verify', ...args.split(' ')], { cwd: folder, encoding: 'utf8' });
    expect([run.status, run.stdout + run.stderr], args).toEqual([code, expect.stringMatching(says)]);
  }
});
