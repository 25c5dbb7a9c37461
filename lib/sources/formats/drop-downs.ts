// A drop-down field of a Word form keeps its choice as a number in its settings, and not as text.
const valuesOf = (xml: string, element: string): string[] =>
  [...xml.matchAll(new RegExp(`<w:${element}\\s+w:val=(?:"([^"<]*)"|'([^'<]*)')`, 'g'))].map(
    ([, doubleQuoted, singleQuoted]) => doubleQuoted ?? singleQuoted!,
  );

function choiceIn(field: string): string {
  const [index = 0] = [...valuesOf(field, 'result'), ...valuesOf(field, 'default')];
  return valuesOf(field, 'listEntry')[Number(index)] ?? '';
}

/** Some programs also write the choice out, after the mark that separates a field's code from its result. */
const showsResult = (piece = '') => /^[^>]*"separate"/.test(piece) && /<w:t[\s>]/.test(piece);

/** The document's XML with each choice as text. */
export function withChoices(xml: string): string {
  if (!xml.includes('<w:ddList')) return xml;
  const pieces = xml.split(/(?=<w:fldChar\s)/);
  return pieces
    .map((piece, index) => {
      if (!piece.includes('<w:ddList') || showsResult(pieces[index + 1])) return piece;
      return piece.replace('</w:fldChar>', (end) => `${end}<w:t xml:space="preserve">${choiceIn(piece)}</w:t>`);
    })
    .join('');
}
