// JSON as tables: the objects that share a parent are rows, and their keys are columns.
import { jsonTokens } from '../json-tokens';
import type { Grid, GridCell } from './grid';

interface Rows {
  header: GridCell[];
  columns: Map<string, number>;
  rows: GridCell[][];
}

interface Container {
  isList: boolean;
  /** The key that it stands under, or that its list does. */
  name: GridCell | null;
  /** The key whose value comes next. */
  key: GridCell | null;
  cells: GridCell[];
  /** The table that it is a row of, and the one that its children are. */
  siblings: Rows;
  children: Rows;
}

const noRows = (): Rows => ({ header: [], columns: new Map(), rows: [] });

function open(isList: boolean, parent?: Container): Container {
  const name = parent?.isList ? parent.name : (parent?.key ?? null);
  const cells = name && !isList ? [{ ...name, column: 0 }] : [];
  return { isList, name, key: null, cells, siblings: parent?.children ?? noRows(), children: noRows() };
}

function addValue(container: Container, value: GridCell): void {
  const { siblings, cells, isList, name } = container;
  const key = isList ? name : container.key;
  if (!key) return;
  if (!siblings.columns.has(key.text)) {
    siblings.columns.set(key.text, siblings.columns.size + 1);
    siblings.header.push({ ...key, column: siblings.columns.size });
  }
  cells.push({ ...value, column: siblings.columns.get(key.text)! });
}

export function recordGrids(text: string): Grid[] {
  const tables = new Set<Rows>();
  const stack = [open(true)];
  function close() {
    const { cells, siblings } = stack.pop()!;
    if (!cells.length) return;
    siblings.rows.push(cells);
    tables.add(siblings);
  }

  for (const { text: token, start, end, isKey } of jsonTokens(text)) {
    const container = stack.at(-1)!;
    if (token === '{' || token === '[') stack.push(open(token === '[', container));
    else if (token === '}' || token === ']') {
      if (stack.length > 1) close();
    } else if (!/^[tfn]/.test(token)) {
      const cell = { start, end, column: 0, text: token.startsWith('"') ? token.slice(1, -1) : token };
      // A part of a file may begin inside an object.
      if (isKey && stack.length === 1) stack.push({ ...open(false, container), key: cell });
      else if (isKey) container.key = cell;
      else if (cell.text) addValue(container, cell);
    }
  }
  while (stack.length > 1) close();
  return [...tables].map(({ header, rows }) => ({ rows: [header, ...rows], style: 'fields' }));
}
