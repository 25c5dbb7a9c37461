import { SaxesParser } from 'saxes';

export type Attributes = Record<string, string | undefined>;

/** Elements are named without their prefix, which differs between the programs that write workbooks. */
export interface XmlListener {
  open(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

const CHUNK_BYTES = 64 * 1024;

export const withoutPrefix = (name: string) => name.slice(name.indexOf(':') + 1);
export const isOn = (flag: string | undefined) => flag === '1' || flag === 'true';

function encodingOf([first]: Uint8Array): string {
  if (first === 0xff) return 'utf-16le';
  return first === 0xfe ? 'utf-16be' : 'utf-8';
}

function parserFor(listener: XmlListener) {
  const parser = new SaxesParser({ position: false, xmlns: false });
  // A `Choice` is one program's own form of the `Fallback` that follows it.
  let openChoices = 0;
  parser.on('opentag', (tag) => {
    const name = withoutPrefix(tag.name);
    if (name === 'Choice') openChoices++;
    if (!openChoices) listener.open(name, tag.attributes);
  });
  parser.on('closetag', (tag) => {
    const name = withoutPrefix(tag.name);
    if (!openChoices) listener.close?.(name);
    if (name === 'Choice') openChoices--;
  });
  const onText = (text: string) => {
    if (!openChoices) listener.text?.(text);
  };
  parser.on('text', onText);
  parser.on('cdata', onText);
  return parser;
}

/** Pauses after each chunk, so that the caller can hand on what the listener has gathered. */
export function* parseInSteps(xml: Uint8Array, listener: XmlListener): Generator<void> {
  const parser = parserFor(listener);
  const decoder = new TextDecoder(encodingOf(xml));
  for (let start = 0; start < xml.length; start += CHUNK_BYTES) {
    parser.write(decoder.decode(xml.subarray(start, start + CHUNK_BYTES), { stream: true }));
    yield;
  }
  parser.close();
}

export function parseXml(xml: Uint8Array, listener: XmlListener): void {
  Array.from(parseInSteps(xml, listener));
}
