import { expect, test } from 'vitest';
import { decodeText } from './encoding';

const TEXT = 'The café took €5';
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a byte order mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16LE', utf16(`\ufeff${TEXT}`)],
  ['UTF-16BE', utf16(`\ufeff${TEXT}`).swap16()],
  ['UTF-16 with no byte order mark', utf16(TEXT)],
  ['Windows-1252', Buffer.from('The caf\xe9 took \x805', 'latin1')],
])('reads %s', (_, bytes) => expect(decodeText(bytes)).toBe(TEXT));

test('one damaged byte does not change the encoding', () => {
  expect(decodeText(Buffer.concat([Buffer.from(TEXT), Buffer.of(0xff)]))).toBe(`${TEXT}\ufffd`);
});

test('replacement characters that were saved as UTF-8 stay UTF-8', () => {
  const text = 'Caf\ufffd, cr\ufffdme br\ufffdl\ufffde, €5';
  expect(decodeText(Buffer.from(text))).toBe(text);
  expect(decodeText(Buffer.concat([Buffer.from(text), Buffer.of(0xff)]))).toBe(`${text}\ufffd`);
});

test('binary data is no text, but an empty file is', () => {
  expect(decodeText(Uint8Array.from({ length: 256 }, (_, byte) => byte))).toBeNull();
  expect(decodeText(new Uint8Array())).toBe('');
});
