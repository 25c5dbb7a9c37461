const SAMPLE_BYTES = 4096;

function utf16Order(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // With no byte order mark, Latin text gives itself away by a zero in every other byte.
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zeros = (parity: number) =>
    sample.filter((byte, at) => byte === 0 && at % 2 === parity).length / (sample.length / 2);
  const even = zeros(0);
  const odd = zeros(1);
  if (odd > 0.6 && even < 0.05) return 'utf-16le';
  return even > 0.6 && odd < 0.05 ? 'utf-16be' : null;
}

/** How often the bytes spell U+FFFD themselves, which is no sign of another encoding. */
function writtenReplacements(bytes: Uint8Array): number {
  let count = 0;
  for (let at = bytes.indexOf(0xef); at >= 0; at = bytes.indexOf(0xef, at + 1)) {
    if (bytes[at + 1] === 0xbf && bytes[at + 2] === 0xbd) count++;
  }
  return count;
}

/** Null when the bytes are neither UTF-16 nor, for the most part, UTF-8. */
export function decodeUnicode(bytes: Uint8Array): string | null {
  const order = utf16Order(bytes);
  if (order) return new TextDecoder(order).decode(bytes);
  const text = new TextDecoder('utf-8').decode(bytes);
  const written = writtenReplacements(bytes);
  const broken = text.split('\ufffd').length - 1 - written;
  // UTF-8 with a few damaged bytes is still UTF-8: in Windows-1252 nearly every accent would come out broken.
  return !broken || broken < written + (text.match(/[^\0-\x7f\ufffd]/g)?.length ?? 0) ? text : null;
}

export function decodeAs(encoding: string, bytes: Uint8Array): string {
  const decoder = new TextDecoder(encoding);
  // Node 20 decodes Windows-1252 as Latin-1, losing € and the typographic quotes, unless it streams.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

export function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_BYTES * 2);
  const controls = sample.match(/[\0-\x08\x0e-\x19\x1c-\x1f]/g)?.length ?? 0;
  return controls > Math.max(1, sample.length / 50);
}

/**
 * Reads UTF-8, UTF-16 or Windows-1252. Null when the bytes are not text.
 * For files that may be in any language there is `decodeAnyText`, whose detector weighs a megabyte.
 */
export function decodeText(bytes: Uint8Array): string | null {
  const text = decodeUnicode(bytes) ?? decodeAs('windows-1252', bytes);
  return isBinary(text) ? null : text;
}
