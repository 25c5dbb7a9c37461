// Where a report keeps its receipt and its own signature. Text in a report is escaped, so it can imitate neither.
export const REPORT_TYPE = 'text/html';
export const RECEIPT_LINK = { id: 'proofrun-receipt', prefix: 'data:application/json;base64,' };

/** How every report begins, by which one is known even when little of it is left. */
export const REPORT_OPENING = '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">';
export const GENERATOR = '<meta name="generator" content="Proofrun">';

const TRAILER = '<!-- proofrun-signature ';

export const withSignature = (html: string, signature: string): string => `${html}${TRAILER}${signature} -->\n`;

export interface ReportFile {
  /** All that the report shows: everything before its signature. */
  html: string;
  signature: string | null;
  /** Whether anything was added after the signature. */
  hasTail: boolean;
  receiptBase64: string | null;
}

export function readReport(file: string): ReportFile {
  // Mail and Git may change line ends, which changes nothing that a browser shows.
  const text = file.replaceAll('\r\n', '\n');
  const at = text.lastIndexOf(TRAILER);
  const [, signature = null, tail = ''] = (at >= 0 && /^(\S+) -->([^]*)$/.exec(text.slice(at + TRAILER.length))) || [];
  const opening = `<a id="${RECEIPT_LINK.id}" href="${RECEIPT_LINK.prefix}`;
  const start = text.indexOf(opening) + opening.length;
  const end = start < opening.length ? -1 : text.indexOf('"', start);
  return {
    html: text.slice(0, Math.max(0, at)),
    signature,
    hasTail: tail.trim() !== '',
    receiptBase64: end < 0 ? null : text.slice(start, end),
  };
}
