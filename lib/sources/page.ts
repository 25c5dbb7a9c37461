import type { ReadOutput } from '../contract/evidence';
import { grouped } from '../text/wording';
import type { Source } from './sources';

const splitsCharacter = (text: string, offset: number) =>
  /^[\ud800-\udbff][\udc00-\udfff]/.test(text.slice(Math.max(0, offset - 1), offset + 1));

export function lineNumberAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

/** One page of a source's text, as evidence holds it. */
export function readPage({ path, asked, sha256, text }: Source, offset: number, limit: number): ReadOutput {
  if (offset >= text.length)
    throw new Error(`The offset is past the end of ${path}, which has ${grouped(text.length)} characters.`);
  const start = offset - Number(splitsCharacter(text, offset));
  const cut = Math.min(text.length, offset + limit);
  const end = cut + Number(splitsCharacter(text, cut));
  const page = text.slice(start, end);
  return {
    path,
    ...(asked !== path && { link: asked }),
    sha256,
    text: page,
    range: { start, end },
    total: text.length,
    first_line: lineNumberAt(text, start),
  };
}
