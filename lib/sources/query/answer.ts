// Answers one query of one file. It may never return, so only the query's own process calls it.
import { createHash } from 'node:crypto';
import type { QueryOutput } from '../../contract/queries';
import { extensionOf } from '../../text/paths';
import { quotedName, sqlName, sqlTokens } from '../../text/sql';
import { listed, messageOf } from '../../text/wording';
import { Unreadable } from '../formats/extracted';
import { outlineOf, tablesIn, type TableOfFile } from '../tables/table';
import { ONLY_SELECT, TableDatabase } from './database';
import { describeTable } from './describe';

export type QueryAnswer = Omit<QueryOutput, 'path' | 'link'>;

const MOST_DESCRIBED = 10;

/** Checked before SQLite sees it, since merely to prepare a PRAGMA may carry it out. */
function refuseOtherStatements(sql: string): void {
  const tokens = sqlTokens(sql);
  const end = tokens.findIndex(({ type, text }) => type === 'symbol' && text === ';');
  const isSelect = tokens[0]?.type === 'word' && ['select', 'with', 'values'].includes(tokens[0].text);
  if (!isSelect || (end >= 0 && tokens.slice(end).some(({ text }) => text !== ';'))) throw new Error(ONLY_SELECT);
}

/** A query that names none of the tables gets them all, so that its error can describe them. */
function neededBy(sql: string, all: TableOfFile[]): TableOfFile[] {
  const words = new Set(sqlTokens(sql).map(({ text }) => sqlName(text)));
  const named = all.filter(({ name }) => words.has(sqlName(name)));
  return named.length ? named : all;
}

/** Throws an Unreadable, or an error whose message is fit for the model. */
export async function answerQuery(
  file: { path: string; bytes: Uint8Array },
  sql: string,
  onLoaded: () => Promise<void> | void = () => {},
): Promise<QueryAnswer> {
  refuseOtherStatements(sql);
  const database = new TableDatabase();
  const all = await tablesIn(file.bytes, extensionOf(file.path));
  const needed = neededBy(sql, all);
  const tables = needed.flatMap(({ read }) => {
    const table = read();
    if (!table?.columns.length) return [];
    database.add(table);
    return outlineOf(table);
  });
  if (!tables.length)
    throw new Unreadable(needed.length === all.length ? 'holds no table.' : 'holds nothing on that sheet.');
  await onLoaded();

  try {
    const result = database.select(sql);
    const sha256 = createHash('sha256').update(file.bytes).digest('hex');
    return { sha256, ...result, tables: database.opensTable(sql) ? tables : [] };
  } catch (error) {
    const problem = messageOf(error).replace(/(?<![.?])$/, '.');
    const names =
      all.length > 1
        ? [
            `The tables are ${listed(
              all.map(({ name }) => quotedName(name)),
              50,
            )}.`,
          ]
        : [];
    const described = tables.slice(0, MOST_DESCRIBED).map(describeTable);
    throw new Error([`The query failed: ${problem}`, ...names, ...described].join('\n'));
  }
}
