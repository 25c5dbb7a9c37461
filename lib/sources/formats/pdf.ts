import { getDocumentProxy } from 'unpdf';
import { damaged, locked, Unreadable, type Extracted } from './extracted';

type Document = Awaited<ReturnType<typeof getDocumentProxy>>;

async function pageText(document: Document, number: number): Promise<string> {
  const page = await document.getPage(number);
  let text = '';
  for (const item of (await page.getTextContent()).items) {
    if (!('str' in item)) continue;
    // A wide gap parts a table's columns. As a space it would make "120 450" one number.
    const isGap = item.str === ' ' && item.width > Math.hypot(item.transform[2], item.transform[3]) * 0.9;
    text += (isGap ? '\t' : item.str) + (item.hasEOL ? '\n' : '');
  }
  page.cleanup();
  return text.trim();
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
