// The reasoning that a server wants back in the fields that it came in.
import type { Block } from '../../contract/events';
import type { JsonObject } from '../../text/json';
import type { Delta } from './chunks';

/** The details that are streamed in pieces, and the field that grows. Encrypted ones come whole. */
const GROWING = new Map([
  ['reasoning.text', 'text'],
  ['reasoning.summary', 'summary'],
]);

export class ReasoningFields {
  private content: string | undefined;
  private readonly details: JsonObject[] = [];

  hear({ reasoning_content, reasoning_details }: Delta): void {
    if (typeof reasoning_content === 'string') this.content = (this.content ?? '') + reasoning_content;
    for (const detail of reasoning_details ?? []) this.addDetail(detail as JsonObject);
  }

  private addDetail(piece: JsonObject): void {
    const last = this.details.at(-1);
    const field = GROWING.get(String(piece.type));
    // A signature closes its block.
    if (!field || !last || last.type !== piece.type || last.index !== piece.index || last.signature) {
      this.details.push(piece);
      return;
    }
    const whole = `${last[field] ?? ''}${piece[field] ?? ''}`;
    const given = Object.entries(piece).filter(([, value]) => value !== null && value !== '');
    this.details[this.details.length - 1] = { ...last, ...Object.fromEntries(given), [field]: whole };
  }

  get blocks(): Block[] {
    return this.content === undefined ? [] : [{ type: 'reasoning', text: this.content }];
  }

  get data(): JsonObject | undefined {
    return this.details.length ? { reasoning_details: this.details } : undefined;
  }
}
