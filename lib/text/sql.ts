// Cuts a query into tokens, by the rules of SQLite's own tokenizer.

export interface SqlToken {
  /** A `word` is a keyword or a bare name, and a `name` is a quoted one. */
  type: 'word' | 'name' | 'string' | 'number' | 'symbol';
  /** Without its quotes. Words and names are as `sqlName` gives them. */
  text: string;
}

const TOKEN = new RegExp(
  [
    String.raw`(?<skipped>[ \t\n\f\r\ufeff]+|--[^\n]*|/\*[^]*?(?:\*/|$))`,
    String.raw`(?<string>'(?:[^']|'')*')`,
    String.raw`(?<name>"(?:[^"]|"")*"|\x60(?:[^\x60]|\x60\x60)*\x60|\[[^\]]*\])`,
    String.raw`(?<number>0x[\da-f_]+|(?:\d[\d_]*(?:\.[\d_]*)?|\.\d[\d_]*)(?:e[+-]?\d[\d_]*)?)`,
    String.raw`(?<word>[a-z_\x80-\uffff][\w$\x80-\uffff]*)`,
    String.raw`\|\||->>?|<<|>>|[<>=!]=|<>|[^]`,
  ].join('|'),
  'gi',
);

/** SQLite ignores the case of ASCII letters only. */
export const sqlName = (name: string): string => name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

export const quotedName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

function unquoted(text: string): string {
  const mark = text[0]!;
  return mark === '[' ? text.slice(1, -1) : text.slice(1, -1).replaceAll(mark + mark, mark);
}

export function sqlTokens(sql: string): SqlToken[] {
  return [...sql.matchAll(TOKEN)].flatMap(({ 0: text, groups = {} }): SqlToken[] => {
    if (groups.skipped) return [];
    if (groups.string) return [{ type: 'string', text: unquoted(text) }];
    if (groups.name) return [{ type: 'name', text: sqlName(unquoted(text)) }];
    if (groups.number) return [{ type: 'number', text: text.replaceAll('_', '') }];
    return [groups.word ? { type: 'word', text: sqlName(text) } : { type: 'symbol', text }];
  });
}
