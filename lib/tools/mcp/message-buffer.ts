// Collects one JSON message of any size in bounded memory. Its id and `isError` may stand after a huge result, so a
// long message is read to its end, and what is kept of it is still JSON.
import { inMebibytes, LIMITS } from '../../contract/limits';
import { isJsonObject, type JsonObject } from '../../text/json';

/** More than an output may have, so whoever reads the result sees that a string is over the limit. */
const LONGEST_STRING = LIMITS.outputBytes + 1;
/** Room for an output as text and as structure, even if much of it is escaped. */
const ROOM = 8 * LIMITS.outputBytes;
/** Once the room is used up, only the fields of the message and of its result are kept, and briefly. */
const OUTLINE = { depth: 2, longestString: 1000, room: 64 * 1024 };
const CUT = 'proofrun/cut';

export const ENDLESS = `The server’s reply went on past ${inMebibytes(LIMITS.mcpMessageBytes)}.`;

/** Whether a result lacks members that the server sent. */
export const wasCut = ({ _meta }: JsonObject): boolean => isJsonObject(_meta) && _meta[CUT] === true;

/** Empty if it is no message. */
function markedAsCut(text: string): string {
  try {
    const message = JSON.parse(text) as JsonObject;
    if (isJsonObject(message.result)) message.result._meta = { [CUT]: true };
    return JSON.stringify(message);
  } catch {
    return '';
  }
}

export class MessageBuffer {
  private pieces: string[] = [];
  private bytes = 0;
  private kept = 0;

  private depth = 0;
  /** The depth of the list or object whose remaining members are being dropped. */
  private droppingAt = Infinity;
  /** The characters so far of the string that is open, or -1. */
  private stringLength = -1;
  private isStringCut = false;
  private isAfterBackslash = false;
  private hexDigitsDue = 0;

  get isLong(): boolean {
    return this.bytes > LIMITS.outputBytes;
  }

  get isEndless(): boolean {
    return this.bytes > LIMITS.mcpMessageBytes;
  }

  add(text: string): void {
    const wasLong = this.isLong;
    this.bytes += Buffer.byteLength(text);
    if (wasLong) return this.sift(text);
    this.pieces.push(text);
    if (this.isLong) for (const piece of this.pieces.splice(0)) this.sift(piece);
  }

  text(): string {
    const text = this.pieces.join('');
    return this.isFull ? markedAsCut(text) : text;
  }

  private get isFull(): boolean {
    return this.kept > ROOM;
  }

  private sift(text: string): void {
    let start = 0;
    for (let at = 0; at < text.length; at++) {
      const isWanted = this.stringLength < 0 ? this.readStructure(text[at]!) : this.readString(text[at]!);
      if (isWanted && this.kept < ROOM + OUTLINE.room) {
        this.kept++;
        continue;
      }
      if (start < at) this.keep(text.slice(start, at));
      start = at + 1;
    }
    if (start < text.length) this.keep(text.slice(start));
  }

  /** Copies, because a slice would hold on to all the text that it was taken from. */
  private keep(slice: string): void {
    this.pieces.push(Buffer.from(slice).toString());
  }

  /** Each of these two says whether the character is to be kept. */
  private readStructure(character: string): boolean {
    const isWanted = this.depth < this.droppingAt;
    if (character === '"') {
      this.stringLength = 0;
      this.isStringCut = false;
    } else if (character === '{' || character === '[') {
      this.depth++;
      this.dropRestIfFull();
    } else if (character === '}' || character === ']') {
      if (this.depth === this.droppingAt) this.droppingAt = Infinity;
      this.depth--;
      return this.droppingAt === Infinity;
    } else if (character === ',') {
      this.dropRestIfFull();
      return this.droppingAt === Infinity;
    }
    return isWanted;
  }

  private readString(character: string): boolean {
    if (this.isAfterBackslash) {
      this.isAfterBackslash = false;
      this.hexDigitsDue = character === 'u' ? 4 : 0;
    } else if (this.hexDigitsDue) {
      this.hexDigitsDue--;
    } else if (character === '"') {
      this.stringLength = -1;
      return this.droppingAt === Infinity;
    } else {
      this.isAfterBackslash = character === '\\';
      this.stringLength++;
      this.isStringCut ||= this.stringLength > (this.isFull ? OUTLINE.longestString : LONGEST_STRING);
    }
    return !this.isStringCut && this.droppingAt === Infinity;
  }

  private dropRestIfFull(): void {
    if (this.isFull && this.depth > OUTLINE.depth) this.droppingAt = Math.min(this.droppingAt, this.depth);
  }
}
