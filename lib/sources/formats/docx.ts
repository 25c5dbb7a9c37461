import mammoth from 'mammoth';
import { withChoices } from './drop-downs';
import { withEditedXml } from './edit-xml';
import { asCell, plainLines, raised, type Extracted } from './extracted';

/** What holds text in mammoth's document tree. */
interface Element {
  type: string;
  value?: string;
  children?: Element[];
  verticalAlignment?: string;
  isStrikethrough?: boolean;
  checked?: boolean;
  colSpan?: number;
}
interface WordDocument extends Element {
  notes: { resolve(reference: Element): { body: Element[] } | null };
}

const MOST_COLUMNS = 64;

/** mammoth drops the elements that it does not know, with their text. These become ones that it reads. */
const STAND_INS: [RegExp, string][] = [
  [/(?<=<\/?)(?:w:fldSimple|w:dir|w:bdo|m:oMathPara)(?=[\s/>])/g, 'w:smartTag'],
  [/<w:ptab(?=[\s/>])(?=[^>]*\/>)/g, '<w:tab'],
  [/<w:cr ?\/>/g, '<w:br/>'],
  [/<w:strike w:val="(?:false|0)" ?\/>/g, ''],
  [/<w:dstrike(?=[^>]*\/>)/g, '<w:strike'],
  // It would leave out the cells under a merged one, and the rest of their rows would move left.
  [/<w:vMerge[^>]*\/>/g, ''],
  // So would the cells of a row that begins in a later column.
  [
    /<w:gridBefore (w:val="[1-9]\d*") ?\/>((?:<(?!\/w:trPr>)[^<]*){0,20}<\/w:trPr>)/g,
    '$2<w:tc><w:tcPr><w:gridSpan $1/></w:tcPr></w:tc>',
  ],
  [/(?=<m:oMath[\s>])/g, '<w:r><w:t>[an equation, not read]</w:t></w:r>'],
];

const withStandIns = (xml: string) => STAND_INS.reduce((text, [from, to]) => text.replace(from, to), withChoices(xml));

function formatted({ verticalAlignment, isStrikethrough }: Element, text: string): string {
  const shown = verticalAlignment === 'superscript' ? raised(text) : text;
  return isStrikethrough && shown ? `~~${shown}~~` : shown;
}

/** A line for each paragraph and table row, then the footnotes. */
function textOf(document: WordDocument): string {
  const notes: Element[] = [];
  function write(element: Element): string {
    const inner = element.children?.map(write).join('') ?? '';
    switch (element.type) {
      case 'text':
        return element.value ?? '';
      case 'tab':
        return '\t';
      case 'break':
        return '\n';
      case 'run':
        return formatted(element, inner);
      case 'paragraph':
        return `${inner.replaceAll('~~~~', '')}\n`;
      case 'checkbox':
        return element.checked ? '☒' : '☐';
      case 'tableCell':
        return asCell(inner) + '\t'.repeat(Math.min(MOST_COLUMNS, Math.max(1, element.colSpan || 1)));
      case 'tableRow':
        return `${inner.slice(0, -1)}\n`;
      case 'noteReference':
        notes.push(...(document.notes.resolve(element)?.body ?? []));
        return '';
      default:
        return inner;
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
  await mammoth.convertToHtml({ buffer: withEditedXml(bytes, withStandIns) }, { transformDocument });
  return plainLines(text);
}
