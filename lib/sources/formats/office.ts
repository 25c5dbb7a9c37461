import { namesIn } from './archive';
import { damaged, Unreadable, type Extracted } from './extracted';

export async function readOfficeFile(bytes: Uint8Array): Promise<Extracted> {
  try {
    const names = namesIn(bytes);
    if (names.some((name) => name.startsWith('word/'))) return await (await import('./docx')).readDocx(bytes);
    if (names.includes('xl/workbook.xml')) return (await import('./xlsx')).readXlsx(bytes);
    throw new Unreadable('is in a format that cannot be read. Save it as PDF, DOCX, XLSX or text.');
  } catch (error) {
    throw error instanceof Unreadable ? error : damaged('a DOCX or XLSX file');
  }
}
