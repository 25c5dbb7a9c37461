import { unzipSync } from 'fflate';
import { inMebibytes, LIMITS } from '../../contract/limits';
import { damaged, Unreadable, type Extracted } from './extracted';

/** Reads the archive's table of contents, and unpacks nothing. */
function contentsOf(bytes: Uint8Array) {
  const contents = { names: [] as string[], unpackedBytes: 0 };
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      contents.names.push(name);
      contents.unpackedBytes += originalSize;
      return false;
    },
  });
  return contents;
}

export async function readOfficeFile(bytes: Uint8Array): Promise<Extracted> {
  try {
    const { names, unpackedBytes } = contentsOf(bytes);
    if (unpackedBytes > LIMITS.unpackedBytes) {
      throw new Unreadable(`is over the limit of ${inMebibytes(LIMITS.unpackedBytes)} when unpacked. Split it up.`);
    }
    if (names.some((name) => name.startsWith('word/'))) return await (await import('./docx')).readDocx(bytes);
    if (names.includes('xl/workbook.xml')) return await (await import('./xlsx')).readXlsx(bytes);
    throw new Unreadable('is in a format that cannot be read. Save it as PDF, DOCX, XLSX or text.');
  } catch (error) {
    throw error instanceof Unreadable ? error : damaged('a DOCX or XLSX file');
  }
}
