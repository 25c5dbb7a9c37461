// An envelope's signature covers only its payload and type. DSSE lets other fields stand, but nobody vouched for them.
import type { Envelope } from '../contract/receipt';
import { quote } from '../text/wording';

const ENVELOPE_FIELDS = ['payloadType', 'payload', 'signatures'];
const SIGNATURE_FIELDS = ['keyid', 'sig'];

const fieldsBeyond = (known: string[], object: object) => Object.keys(object).filter((name) => !known.includes(name));

/** Parsing keeps only the last field of a name, while someone who reads the text sees the first. */
function repeatsAField(text: string, envelope: Envelope): boolean {
  const parsedFields = [envelope, ...envelope.signatures].flatMap(Object.keys).length;
  return (text.match(/"\s*:/g)?.length ?? 0) > parsedFields;
}

/** In words, what a receipt holds besides its payload and the signature of this key. `envelope` is `text`, only parsed. */
export function findUnsigned(text: string, envelope: Envelope, fingerprint: string): string[] {
  const { signatures } = envelope;
  const fields = [
    ...fieldsBeyond(ENVELOPE_FIELDS, envelope),
    ...signatures.flatMap((signature) => fieldsBeyond(SIGNATURE_FIELDS, signature)),
  ];
  const found = fields.map((name) => `the field ${quote(name, 40)}`);
  if (signatures.length > 1) found.push('another signature');
  else if (signatures.some(({ keyid }) => keyid && keyid !== fingerprint)) found.push('another name for its key');
  if (!found.length && repeatsAField(text, envelope)) found.push('a field that is written twice');
  return found;
}
