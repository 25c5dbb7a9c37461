import { raised } from '../extracted';
import { isOn, parseXml, type Attributes, type XmlListener } from './xml';

/** A character that XML cannot hold is written as `_x000D_`. */
export const unescaped = (text: string): string =>
  text.includes('_x')
    ? text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16))).toWellFormed()
    : text;

export const struckOut = (text: string): string => (text.trim() ? `~~${text}~~` : text);

/** Gathers a string from its runs, each of which may be raised or struck out. */
export class RichText implements XmlListener {
  #whole = '';
  #run: string | null = null;
  #isRaised = false;
  #isStruck = false;
  /** Japanese workbooks keep each word's pronunciation, and do not show it. */
  #isPhonetic = false;

  open(name: string, { val }: Attributes) {
    if (name === 't') this.#run = '';
    else if (name === 'rPh') this.#isPhonetic = true;
    else if (name === 'vertAlign') this.#isRaised = val === 'superscript';
    else if (name === 'strike') this.#isStruck = isOn(val ?? '1');
  }

  text(text: string) {
    if (this.#run !== null) this.#run += text;
  }

  close(name: string) {
    if (name === 'rPh') this.#isPhonetic = false;
    if (name !== 't') return;
    const plain = this.#isPhonetic ? '' : unescaped(this.#run ?? '');
    const shown = this.#isRaised ? raised(plain) : plain;
    const marked = this.#isStruck ? struckOut(shown) : shown;
    const isStruckOn = marked !== shown && this.#whole.endsWith('~~');
    this.#whole = isStruckOn ? this.#whole.slice(0, -2) + marked.slice(2) : this.#whole + marked;
    this.#run = null;
    this.#isRaised = false;
    this.#isStruck = false;
  }

  toString() {
    return this.#whole;
  }
}

/** The strings that cells refer to by number. */
export function readSharedStrings(xml: Uint8Array): string[] {
  const strings: string[] = [];
  let current = new RichText();
  parseXml(xml, {
    open: (name, attributes) => current.open(name, attributes),
    text: (text) => current.text(text),
    close(name) {
      if (name !== 'si') return current.close(name);
      strings.push(current.toString());
      current = new RichText();
    },
  });
  return strings;
}
