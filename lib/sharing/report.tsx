import { readFile } from 'node:fs/promises';
import type { Predicate } from '../contract/receipt';
import { STATUS_WORDS } from '../contract/words';
import { packagePath } from '../installation';
import { GENERATOR, RECEIPT_LINK, REPORT_OPENING, REPORT_TYPE, withSignature } from '../receipts/report-file';
import type { SigningKey } from '../signing/signing-key';
import { proofMarkup } from './proof-markup';

/** What a report shows beside its receipt. Even at the limit of a record, both then fit the limit of a report. */
const SHOWN_BYTES = 16 * 2 ** 20;

const HEAD = [
  REPORT_OPENING,
  GENERATOR,
  '<meta name="viewport" content="width=device-width, initial-scale=1">',
  `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
].join('');

/** The shared page as one signed file that needs no server, script or network. */
export async function renderReport(predicate: Predicate, receipt: string, key: SigningKey): Promise<string> {
  const styles = await readFile(packagePath('dist/report.css'), 'utf8');
  const link = { id: RECEIPT_LINK.id, href: RECEIPT_LINK.prefix };
  const body = proofMarkup(predicate, { receipt: link }, SHOWN_BYTES);
  const title = `${STATUS_WORDS[predicate.status]} · Proofrun`;
  const shown = `${HEAD}<title>${title}</title><style>${styles}</style></head><body>${body}</body></html>\n`
    .replace(/\r\n?/g, '\n')
    .replace(/[\0-\x08\x0e-\x1f]/g, '\ufffd')
    .toWellFormed();
  // The receipt goes in last, so that it is neither escaped nor counted as what is shown.
  const opening = `<a id="${link.id}" href="${link.href}`;
  const html = shown.replace(opening, () => opening + Buffer.from(receipt).toString('base64'));
  return withSignature(html, key.sign(REPORT_TYPE, Buffer.from(html)));
}
