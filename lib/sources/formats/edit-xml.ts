import { unzipSync, zipSync } from 'fflate';

/** An Office file with `edit` applied to its XML, for what the library that reads it would get wrong. */
export function withEditedXml(bytes: Uint8Array, edit: (xml: string) => string): Buffer {
  const files = unzipSync(bytes, { filter: ({ name }) => /\.(?:xml|rels)$/.test(name) });
  let isEdited = false;
  for (const [name, file] of Object.entries(files)) {
    const xml = new TextDecoder().decode(file);
    const edited = edit(xml);
    if (edited === xml) continue;
    files[name] = Buffer.from(edited);
    isEdited = true;
  }
  return Buffer.from(isEdited ? zipSync(files, { level: 0 }) : bytes);
}
