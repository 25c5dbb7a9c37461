const OPENERS = ['<think>', '<thinking>', '<|channel>thought'];
const CLOSERS = ['</think>', '</thinking>', '<channel|>'];
const MARKERS = [...OPENERS, ...CLOSERS];
const MARKER = new RegExp(MARKERS.map((marker) => marker.replace('|', '\\|')).join('|'));

/** Separates reasoning from the answer as a turn's text arrives, wherever its chunks split a marker. */
export class ReasoningSplitter {
  answer = '';
  reasoning = '';
  private held = '';
  private isReasoning = false;
  private lastCharacter = '';
  private sawMarker = false;

  /** `onText` hears that the answer is now what it was up to `offset`, then `text`. */
  constructor(private readonly onText: (offset: number, text: string) => void) {}

  push(chunk: string): void {
    let text = this.held + chunk;
    for (let match; (match = MARKER.exec(text)); text = text.slice(match.index + match[0].length)) {
      this.take(text.slice(0, match.index));
      this.meet(match[0]);
    }
    const open = text.lastIndexOf('<');
    const mayBeMarker = open >= 0 && MARKERS.some((marker) => marker.startsWith(text.slice(open)));
    this.held = mayBeMarker ? text.slice(open) : '';
    this.take(mayBeMarker ? text.slice(0, open) : text);
  }

  end(): void {
    this.take(this.held);
    this.held = '';
  }

  private meet(marker: string): void {
    // An answer may mention a marker, in code.
    if (!this.isReasoning && this.lastCharacter === '`') return this.take(marker);
    const wasReasoning = this.isReasoning;
    this.isReasoning = OPENERS.includes(marker);
    this.lastCharacter = '';
    this.sawMarker = true;
    // A lone closing marker: the chat template opened the block, so all that came before was reasoning.
    const isLoneCloser = !this.isReasoning && !wasReasoning;
    if (!this.answer || (this.answer.trim() && !isLoneCloser)) return;
    this.reasoning += this.answer;
    this.answer = '';
    this.onText(0, '');
  }

  private take(piece: string): void {
    if (this.isReasoning) return void (this.reasoning += piece);
    const text = !this.answer && this.sawMarker ? piece.trimStart() : piece;
    if (!text) return;
    this.onText(this.answer.length, text);
    this.answer += text;
    this.lastCharacter = text.at(-1)!;
  }
}
