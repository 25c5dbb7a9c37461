import mammoth from 'mammoth';
import { asCell, plainLines, type Extracted } from './extracted';

/** The part of mammoth's document tree that holds text. */
interface Element {
  type: string;
  value?: string;
  children?: Element[];
}
interface WordDocument extends Element {
  notes: { resolve(reference: Element): { body: Element[] } | null };
}

/** A line for each paragraph and table row, then the footnotes. */
function textOf(document: WordDocument): string {
  const notes: Element[] = [];
  function write(element: Element): string {
    const parts = element.children?.map(write) ?? [];
    switch (element.type) {
      case 'text':
        return element.value ?? '';
      case 'tab':
        return '\t';
      case 'break':
        return '\n';
      case 'paragraph':
        return `${parts.join('')}\n`;
      case 'tableRow':
        return `${parts.map(asCell).join('\t')}\n`;
      case 'noteReference':
        notes.push(...(document.notes.resolve(element)?.body ?? []));
        return '';
      default:
        return parts.join('');
    }
  }
  const body = write(document);
  return body + notes.map(write).join('');
}

export async function readDocx(bytes: Uint8Array): Promise<Extracted> {
  let text = '';
  // mammoth's own plain text loses the rows of tables, so take its tree and leave it nothing to convert.
  const transformDocument = (document: WordDocument) => {
    text = textOf(document);
    return { ...document, children: [] };
  };
  await mammoth.convertToHtml({ buffer: Buffer.from(bytes) }, { transformDocument });
  return plainLines(text);
}
