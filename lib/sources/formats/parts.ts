import { unzipSync, zipSync } from 'fflate';

/** An Office file with `edit` applied to its XML, for what the library that reads it would get wrong. */
export function withEditedParts(bytes: Uint8Array, edit: (xml: string) => string): Buffer {
  const parts = unzipSync(bytes, { filter: ({ name }) => /\.(?:xml|rels)$/.test(name) });
  let isEdited = false;
  for (const [name, part] of Object.entries(parts)) {
    const xml = new TextDecoder().decode(part);
    const edited = edit(xml);
    if (edited !== xml) [parts[name], isEdited] = [Buffer.from(edited), true];
  }
  return Buffer.from(isEdited ? zipSync(parts, { level: 0 }) : bytes);
}
