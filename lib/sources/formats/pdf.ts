import { getDocumentProxy } from 'unpdf';
import { damaged, locked, raised, Unreadable, type Extracted } from './extracted';

type Document = Awaited<ReturnType<typeof getDocumentProxy>>;

/** A piece of text, and the matrix that places it. */
type Item = { str: string; transform: number[]; width: number };

const sizeOf = ({ transform }: Item) => Math.hypot(transform[2]!, transform[3]!);

/** Smaller than its neighbour, right beside it and a little above its line, whichever way the page is turned. */
function isRaisedOver(item: Item, neighbour: Item | undefined): boolean {
  if (!neighbour?.str.trim()) return false;
  const [, , upX, upY, x, y] = neighbour.transform as [number, number, number, number, number, number];
  const size = sizeOf(neighbour);
  const dx = item.transform[4]! - x;
  const dy = item.transform[5]! - y;
  const rise = (dx * upX + dy * upY) / size ** 2;
  const along = (dx * upY - dy * upX) / size;
  const isBeside = along > -item.width - size / 2 && along < neighbour.width + size / 2;
  return isBeside && sizeOf(item) < size * 0.85 && rise > 0.15 && rise < 0.7;
}

async function pageText(document: Document, number: number): Promise<string> {
  const page = await document.getPage(number);
  const items = (await page.getTextContent()).items.filter((item) => 'str' in item);
  page.cleanup();
  const pieces = items.map((item, at) => {
    // A wide gap separates a table's columns. As a space it would make "120 450" one number.
    const isGap = item.str === ' ' && item.width > sizeOf(item) * 0.9;
    const isRaised = isRaisedOver(item, items[at - 1]) || isRaisedOver(item, items[at + 1]);
    return (isGap ? '\t' : isRaised ? raised(item.str) : item.str) + (item.hasEOL ? '\n' : '');
  });
  return pieces.join('').trim();
}

export async function readPdf(bytes: Uint8Array): Promise<Extracted> {
  const document = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((error: Error) => {
    throw error.name === 'PasswordException' ? locked() : damaged('a PDF');
  });
  const extracted: Extracted = { text: '', places: [], pagesWithoutText: [] };
  for (let page = 1; page <= document.numPages; page++) {
    const text = await pageText(document, page).catch(() => '');
    if (text) {
      extracted.places.push({ offset: extracted.text.length, page, line: 1 });
      extracted.text += `${text}\n`;
    } else extracted.pagesWithoutText.push(page);
  }
  await document.loadingTask.destroy();
  if (!extracted.text)
    throw new Unreadable('has no text, only images, as a scan does. Run text recognition (OCR) on it first.');
  return extracted;
}
