// Text in the encodings that came before Unicode. A file does not name its own, so it is told from the words.
import { chardet } from 'jschardet';
import { decodeAs, decodeUnicode, isBinary } from './encoding';
import { isGarbled } from './garbled';

/** Its message completes a sentence that begins with the file, and ends with the remedy. */
export class UnreadEncoding extends Error {
  constructor(encoding: string) {
    super(`seems to be in ${encoding}, and could come out garbled. Save it as UTF-8.`);
  }
}

const WESTERN = 'Windows-1252';
const LATIN = [WESTERN, 'Windows-1250', 'Windows-1254', 'Windows-1257'];

/** From the detector's names to those that people know, which `TextDecoder` takes too. */
const READ: Record<string, string> = {
  ...Object.fromEntries([0, 1, 2, 3, 4, 5, 6, 7, 8].map((digit) => [`cp125${digit}`, `Windows-125${digit}`])),
  ...Object.fromEntries([2, 5, 6, 7].map((digit) => [`iso8859-${digit}`, `ISO-8859-${digit}`])),
  cp874: 'Windows-874',
  cp866: 'IBM866',
  'koi8-r': 'KOI8-R',
  'koi8-u': 'KOI8-U',
  'mac-roman': 'Macintosh',
  cp932: 'Shift-JIS',
  euc_jis_2004: 'EUC-JP',
  gb18030: 'GB18030',
  big5hkscs: 'Big5',
  cp949: 'EUC-KR',
};
/** `TextDecoder` has none of these. */
const REFUSED: Record<string, string> = { cp850: 'DOS code page 850', cp852: 'DOS code page 852', johab: 'Johab' };

const SAMPLE = { stretches: 2000, contextBytes: 60, stretchBytes: 500, distinctBytes: 32_000 };
/** The detector's scores are low for short texts. Below this one they say little, and below a third of it nothing. */
const SURE_SCORE = 0.03;
/** How many times another's score an encoding needs to be clearly the likelier. */
const CLEAR_LEAD = 1.15;
/** Fewer kinds of byte outside ASCII can only tell Latin alphabets apart: `°C` is also a Chinese character. */
const FEWEST_KINDS = 3;
/** Those must then lead by more. */
const SCANT_LEAD = 1.5;

const isHigh = (byte: number) => byte >= 0x80;

/** The words around a byte, within its line. No encoding here has a byte below the digits inside a character. */
function stretchAround(bytes: Uint8Array, at: number): { start: number; end: number } {
  const before = bytes.subarray(Math.max(0, at - SAMPLE.contextBytes), at);
  const after = bytes.subarray(at, at + SAMPLE.stretchBytes);
  const length = after.findIndex((byte, index) => byte < (index < SAMPLE.contextBytes ? 0x20 : 0x30));
  return {
    start: at - before.length + before.findLastIndex((byte) => byte < 0x20 || isHigh(byte)) + 1,
    end: at + (length < 0 ? after.length : length),
  };
}

/** The stretches with bytes outside ASCII, each once: they may come late in a file, or on every row. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  const stretches = new Set<string>();
  let seen = 0;
  for (let at = 0; at < bytes.length && seen < SAMPLE.stretches; at++) {
    if (!isHigh(bytes[at]!)) continue;
    const { start, end } = stretchAround(bytes, at);
    stretches.add(`${String.fromCharCode(...bytes.subarray(start, end))}\n`);
    seen++;
    // The rest of a word that was cut could begin inside a character.
    at = end;
    while (at < bytes.length && bytes[at]! >= 0x30) at++;
  }
  return Uint8Array.from([...stretches].join('').slice(0, SAMPLE.distinctBytes), (byte) => byte.charCodeAt(0));
}

interface Guess {
  name: string;
  score: number;
  /** Null if there is no decoder. */
  text: string | null;
}

/** The likeliest first. */
function guessesAt(sample: Uint8Array): Guess[] {
  const includeEncodings = Object.keys({ ...READ, ...REFUSED });
  return chardet
    .detectAll(sample, { includeEncodings, compatNames: false, ignoreThreshold: true })
    .flatMap(({ encoding, confidence: score }): Guess | [] => {
      const name = READ[encoding ?? ''];
      if (name) return { name, score, text: decodeAs(name, sample) };
      const refused = REFUSED[encoding ?? ''];
      return refused ? { name: refused, score, text: null } : [];
    });
}

/** Windows-1252 is the commonest by far, so where it gives words it stands until another is clearly likelier. */
function encodingOf(bytes: Uint8Array): string {
  const sample = sampleOf(bytes);
  const highBytes = sample.filter(isHigh);
  // One stray byte is no reason to refuse a file.
  const canBeWestern = highBytes.length === 1 || !isGarbled(decodeAs(WESTERN, sample));
  const isScant = canBeWestern && new Set(highBytes).size < FEWEST_KINDS;
  const guesses = guessesAt(sample).filter(({ name }) => !isScant || LATIN.includes(name));
  const [best, ...others] = guesses.filter(({ text }) => text === null || !isGarbled(text));
  const westernScore = guesses.find(({ name }) => name === WESTERN)?.score ?? 0;
  const scoreToBeat = Math.max(SURE_SCORE, westernScore * (isScant ? SCANT_LEAD : CLEAR_LEAD));
  if (canBeWestern && (best?.score ?? 0) < scoreToBeat) return WESTERN;
  if (!best || best.score < SURE_SCORE / 3) throw new UnreadEncoding('an encoding that cannot be told');
  if (best.text === null) throw new UnreadEncoding(best.name);

  const rival = others.find(({ text, score }) => text !== best.text && score * CLEAR_LEAD > best.score);
  if (rival && best.score < SURE_SCORE) throw new UnreadEncoding(`${best.name} or ${rival.name}`);
  return best.name;
}

/** The encodings that keep to ASCII's bytes switch to their other characters with an escape sequence. */
function withEscapesRead(text: string, bytes: Uint8Array): string {
  if (/\x1b\$\)[ACG]/.test(text)) throw new UnreadEncoding('ISO-2022-KR or ISO-2022-CN');
  return /\x1b\$[B@]/.test(text) && !bytes.some(isHigh) ? decodeAs('ISO-2022-JP', bytes) : text;
}

/** Null when the bytes are not text. Throws an UnreadEncoding rather than garble them. */
export function decodeAnyText(bytes: Uint8Array): string | null {
  if (['255,254,0,0', '0,0,254,255'].includes(bytes.subarray(0, 4).join())) throw new UnreadEncoding('UTF-32');
  const unicode = decodeUnicode(bytes);
  if (unicode !== null) {
    const text = withEscapesRead(unicode, bytes);
    return isBinary(text) ? null : text;
  }
  if (isBinary(decodeAs(WESTERN, bytes.subarray(0, SAMPLE.distinctBytes)))) return null;
  const encoding = encodingOf(bytes);
  const text = decodeAs(encoding, bytes);
  // Node's decoder for EUC-KR lacks the syllables that Windows added, and leaves control characters for them.
  if (encoding !== WESTERN && /[\x80-\x9f]/.test(text)) throw new UnreadEncoding(`a variant of ${encoding}`);
  return text;
}
