import { damaged, locked, plainLines, Unreadable, type Extracted } from './extracted';
import { decodeSource } from './text';

export const DOCUMENT_EXTENSIONS = ['pdf', 'docx', 'xlsx'];
export const NO_TEXT = 'holds no text.';

type Container = 'pdf' | 'zip' | 'compound' | 'none';

/** A file's first bytes say what it is, more reliably than its name. */
export function containerOf(bytes: Uint8Array, extension: string): Container {
  const start = Buffer.from(bytes.subarray(0, 1024)).toString('latin1');
  if (extension === 'pdf' ? start.includes('%PDF-') : start.startsWith('%PDF-')) return 'pdf';
  if (start.startsWith('PK\x03\x04')) return 'zip';
  return start.startsWith('\xd0\xcf\x11\xe0') ? 'compound' : 'none';
}

function readText(bytes: Uint8Array, extension: string): Extracted {
  if (DOCUMENT_EXTENSIONS.includes(extension)) throw damaged(`a ${extension.toUpperCase()} file`);
  return plainLines(decodeSource(bytes));
}

/** Office keeps both its old formats and its encrypted files in the same kind of container. */
function refuseCompound(bytes: Uint8Array): never {
  if (Buffer.from(bytes).includes('EncryptedPackage', 0, 'utf16le')) throw locked();
  throw new Unreadable('is in an old Office format. Save it as DOCX or XLSX.');
}

async function read(bytes: Uint8Array, extension: string): Promise<Extracted> {
  switch (containerOf(bytes, extension)) {
    case 'pdf':
      return (await import('./pdf/read')).readPdf(bytes);
    case 'zip':
      return (await import('./office')).readOfficeFile(bytes);
    case 'compound':
      return refuseCompound(bytes);
    case 'none':
      return readText(bytes, extension);
  }
}

/** Throws an Unreadable. */
export async function extractText(bytes: Uint8Array, extension: string): Promise<Extracted> {
  const extracted = await read(bytes, extension);
  if (!extracted.text.trim()) throw new Unreadable(NO_TEXT);
  return extracted;
}

export type Parsed = Extracted | { problem: string };

/** What is wrong with a file is a result like any other. Only a failure that is not the file's is thrown. */
export const parseFile = (bytes: Uint8Array, extension: string): Promise<Parsed> =>
  extractText(bytes, extension).catch((error: unknown) =>
    error instanceof Unreadable ? { problem: error.message } : Promise.reject(error),
  );
