const BLOCKS = [
  ...['think', 'thinking', 'thought', 'reasoning', 'seed:think'].map((tag) => [`<${tag}>`, `</${tag}>`]),
  ['[THINK]', '[/THINK]'],
  ['<|channel>thought', '<channel|>'],
  ['<|channel|>analysis', '<|channel|>final<|message|>'],
];
/** An answer may have elements of these names, so they are reasoning only as a whole block at its start. */
const PLAIN_WORD = /^<\/?(?:thought|reasoning)>$/;
const OPENERS = BLOCKS.map(([opener]) => opener);
const MARKERS = BLOCKS.flat();
const MARKER = new RegExp(MARKERS.map((marker) => marker.replace(/[|[\]]/g, '\\$&')).join('|'));
const LONGEST = Math.max(...MARKERS.map(({ length }) => length));
const ENDS_IN_FENCE = /(?<!`)```$/;

/** Where a marker may begin that the next chunk completes, or the text's length. */
function unfinishedMarkerAt(text: string): number {
  for (let at = Math.max(0, text.length - LONGEST); at < text.length; at++)
    if ('<['.includes(text[at]!) && MARKERS.some((marker) => marker.startsWith(text.slice(at)))) return at;
  return text.length;
}

/** Follows the answer, to tell whether it now stands in code or right after an opening quotation mark. */
class Quoting {
  tail = '';
  private isFenced = false;
  private openOnLine = new Set<string>();

  read(text: string): void {
    for (const character of text) {
      this.tail = this.tail.slice(-3) + character;
      if (character === '\n') this.openOnLine.clear();
      if (character === '`' || character === '"') this.toggle(character);
      if (character === '`' && ENDS_IN_FENCE.test(this.tail)) {
        this.isFenced = !this.isFenced;
        this.openOnLine.clear();
      }
    }
  }

  private toggle(mark: string): void {
    if (this.openOnLine.has(mark)) this.openOnLine.delete(mark);
    else this.openOnLine.add(mark);
  }

  get isInCode(): boolean {
    return this.isFenced || this.openOnLine.has('`');
  }

  get hasJustOpened(): boolean {
    return this.openOnLine.has(this.tail.slice(-1)) || this.tail.endsWith('“');
  }
}

/** A block of reasoning that has not been closed yet. */
interface OpenBlock {
  opener: string;
  /** Where its text begins in the reasoning. */
  start: number;
  isMidSentence: boolean;
}

/** Separates reasoning from the answer as a turn's text arrives, wherever its chunks split a marker. */
export class ReasoningSplitter {
  answer = '';
  reasoning = '';
  private held = '';
  private quoting = new Quoting();
  private block?: OpenBlock;
  private hasAnswer = false;
  private sawMarker = false;
  private mentionedOpener = false;

  /** `onText` hears that the answer is now what it was up to `offset`, then `text`. */
  constructor(private readonly onText: (offset: number, text: string) => void) {}

  push(chunk: string): void {
    let text = this.held + chunk;
    let match = MARKER.exec(text);
    while (match) {
      const [marker] = match;
      this.take(text.slice(0, match.index));
      if (this.block) this.meetInBlock(marker, this.block);
      else this.meetInAnswer(marker);
      text = text.slice(match.index + marker.length);
      match = MARKER.exec(text);
    }
    const at = unfinishedMarkerAt(text);
    this.held = text.slice(at);
    this.take(text.slice(0, at));
  }

  end(): void {
    this.take(this.held);
    this.held = '';
    if (!this.block?.isMidSentence) return;
    // "Models open with a <think> tag" opened no block.
    const { opener, start } = this.block;
    const rest = this.reasoning.slice(start);
    this.block = undefined;
    this.reasoning = this.reasoning.slice(0, start);
    this.take(opener + rest);
  }

  /** Reasoning may leave its code open, so a closing marker needs more than that to be only a mention. */
  private isMention(marker: string, isOpener: boolean): boolean {
    if (PLAIN_WORD.test(marker) && (!isOpener || this.hasAnswer)) return true;
    return this.quoting.hasJustOpened || (this.quoting.isInCode && (isOpener || this.mentionedOpener));
  }

  private meetInBlock(marker: string, block: OpenBlock): void {
    const isOwnCloser = marker === block.opener.replace('<', '</');
    if (PLAIN_WORD.test(marker) && !isOwnCloser) this.take(marker);
    else if (OPENERS.includes(marker)) block.isMidSentence = false;
    else this.block = undefined;
  }

  private meetInAnswer(marker: string): void {
    const isOpener = OPENERS.includes(marker);
    if (this.isMention(marker, isOpener)) {
      this.mentionedOpener = isOpener;
      this.take(marker);
      return;
    }
    this.sawMarker = true;
    const isMidSentence = /\p{L} $/u.test(this.quoting.tail);
    // After a lone closing marker: the chat template opened the block, so all that came before was reasoning.
    const keepsAnswer = isOpener && this.hasAnswer;
    if (this.answer && !keepsAnswer) this.moveAnswerToReasoning();
    if (isOpener) this.block = { opener: marker, start: this.reasoning.length, isMidSentence };
  }

  private moveAnswerToReasoning(): void {
    this.reasoning += this.answer;
    this.answer = '';
    this.hasAnswer = false;
    this.quoting = new Quoting();
    this.onText(0, '');
  }

  private take(piece: string): void {
    if (this.block) {
      this.reasoning += piece;
      return;
    }
    const text = !this.answer && this.sawMarker ? piece.trimStart() : piece;
    if (!text) return;
    this.onText(this.answer.length, text);
    this.answer += text;
    this.hasAnswer ||= text.trim() !== '';
    this.quoting.read(text);
  }
}
