import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { getDocumentProxy } from 'unpdf';
import { packagePath } from '../../../installation';
import { damaged, locked, Unreadable, type Extracted } from '../extracted';
import { drawingOf, type Page } from './drawing';
import { filledIn } from './forms';
import { layOut } from './layout';
import { isJunk, isScan } from './legibility';

// PDF.js trims each font's buffer with this method, which Node 20 lacks.
if (!('transferToFixedLength' in ArrayBuffer.prototype))
  Object.defineProperty(ArrayBuffer.prototype, 'transferToFixedLength', {
    configurable: true,
    writable: true,
    value(this: ArrayBuffer, length: number) {
      return this.slice(0, length);
    },
  });

/** Hands PDF.js the standard character maps. It also asks for fonts and image decoders, and reads text without them. */
class CharacterMaps {
  async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
    if (kind !== 'cMapUrl') throw new Error(`${filename} is not supplied.`);
    return new Uint8Array(await readFile(packagePath(`dist/cmaps/${basename(filename)}`)));
  }
}

const open = (bytes: Uint8Array) =>
  getDocumentProxy(new Uint8Array(bytes), {
    verbosity: 0,
    BinaryDataFactory: CharacterMaps,
    useWorkerFetch: false,
    // Pictures are left out, since decoding them would take most of the time.
    maxImageSize: 0,
  }).catch((error: Error) => {
    throw error.name === 'PasswordException' ? locked() : damaged('a PDF');
  });

type PageText = { text: string; isJunk?: boolean };

async function readPage(page: Page): Promise<PageText> {
  const drawing = await drawingOf(page);
  const values = await filledIn(page);
  page.cleanup();
  if (isJunk(drawing.glyphs)) return { text: '', isJunk: true };
  if (isScan(drawing)) return { text: '' };
  return { text: layOut([...drawing.glyphs, ...values]) };
}

export async function readPdf(bytes: Uint8Array): Promise<Extracted> {
  const document = await open(bytes);
  const extracted: Extracted = { text: '', places: [], pagesWithoutText: [] };
  let hasJunk = false;
  for (let page = 1; page <= document.numPages; page++) {
    const { text, isJunk } = await document
      .getPage(page)
      .then(readPage)
      .catch((): PageText => ({ text: '' }));
    if (isJunk) hasJunk = true;
    if (text) {
      extracted.places.push({ offset: extracted.text.length, page, line: 1 });
      extracted.text += `${text}\n`;
    } else extracted.pagesWithoutText.push(page);
  }
  await document.loadingTask.destroy();
  if (extracted.text) return extracted;
  const cause = hasJunk
    ? 'has fonts that do not say which letters they draw'
    : 'has no text, only images, as a scan does';
  throw new Unreadable(`${cause}. Run text recognition (OCR) on it first.`);
}
