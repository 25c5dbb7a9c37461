import { readFile } from 'node:fs/promises';
import { renderToStaticMarkup } from 'react-dom/server';
import { ProofPage } from '@/components/proof/proof-page';
import type { Envelope, Predicate } from '../contract/receipt';
import { STATUS_WORDS } from '../contract/words';
import { packagePath } from '../installation';
import { GENERATOR, RECEIPT_LINK, REPORT_OPENING, REPORT_TYPE, withSignature } from '../receipts/report-file';
import type { SigningKey } from '../signing/signing-key';

const HEAD = [
  REPORT_OPENING,
  GENERATOR,
  '<meta name="viewport" content="width=device-width, initial-scale=1">',
  `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
].join('');

/** The shared page as one signed file that needs no server, script or network. */
export async function renderReport(predicate: Predicate, receipt: Envelope, key: SigningKey): Promise<string> {
  const styles = await readFile(packagePath('dist/report.css'), 'utf8');
  const href = RECEIPT_LINK.prefix + Buffer.from(JSON.stringify(receipt)).toString('base64');
  const body = renderToStaticMarkup(<ProofPage predicate={predicate} receipt={{ id: RECEIPT_LINK.id, href }} />);
  const title = `${STATUS_WORDS[predicate.status]} · Proofrun`;
  const html = `${HEAD}<title>${title}</title><style>${styles}</style></head><body>${body}</body></html>\n`
    .replace(/\r\n?/g, '\n')
    .replace(/[\0-\x08\x0e-\x1f]/g, '\ufffd')
    .toWellFormed();
  return withSignature(html, key.sign(REPORT_TYPE, Buffer.from(html)));
}
