// Reads an XLSX file's cells as a stream, at a cost that follows the cells that are filled.
import { posix } from 'node:path';
import { namesIn, unpack } from '../archive';
import { damaged, Unreadable } from '../extracted';
import type { Shared } from './cells';
import type { Calendar } from './dates';
import { readRows, type Row } from './rows';
import { readSharedStrings, unescaped } from './strings';
import { readStyles } from './styles';
import { isOn, parseXml, withoutPrefix } from './xml';

export type { Cell } from './cells';
export type { Row } from './rows';

export interface Sheet {
  name: string;
  isHidden: boolean;
  /** The rows that hold something. Each pass reads them afresh, and may throw an Unreadable. */
  rows: Iterable<Row>;
}

const asUnreadable = (error: unknown) => (error instanceof Unreadable ? error : damaged('an XLSX file'));

/** The archive's files that make up the workbook. */
function filesOf(bytes: Uint8Array) {
  const files: { id: string; kind: string; path: string }[] = [];
  parseXml(unpack(bytes, 'xl/_rels/workbook.xml.rels'), {
    open(name, { Id: id = '', Type: type = '', Target: target = '' }) {
      if (name !== 'Relationship') return;
      files.push({ id, kind: posix.basename(type), path: posix.resolve('/xl', target).slice(1) });
    },
  });
  return files;
}

function outlineOf(bytes: Uint8Array) {
  const outline = { calendar: 1900 as Calendar, tabs: [] as { name: string; isHidden: boolean; fileId?: string }[] };
  parseXml(unpack(bytes, 'xl/workbook.xml'), {
    open(element, attributes) {
      if (element === 'workbookPr' && isOn(attributes.date1904)) outline.calendar = 1904;
      if (element !== 'sheet') return;
      const { name = '', state = 'visible' } = attributes;
      const fileId = Object.entries(attributes).find(([key]) => withoutPrefix(key) === 'id')?.[1];
      outline.tabs.push({ name: unescaped(name), isHidden: state !== 'visible', fileId });
    },
  });
  return outline;
}

function sheetsOf(bytes: Uint8Array): Sheet[] {
  const names = new Set(namesIn(bytes).map((name) => name.toLowerCase()));
  const files = filesOf(bytes);
  const { calendar, tabs } = outlineOf(bytes);
  function readList<Item>(kind: string, read: (xml: Uint8Array) => Item[]): Item[] {
    const file = files.find((one) => one.kind === kind && names.has(one.path.toLowerCase()));
    return file ? read(unpack(bytes, file.path)) : [];
  }
  const shared: Shared = {
    strings: readList('sharedStrings', readSharedStrings),
    styles: readList('styles', readStyles),
    calendar,
  };

  function* rowsIn(path: string) {
    try {
      yield* readRows(unpack(bytes, path), shared);
    } catch (error) {
      throw asUnreadable(error);
    }
  }
  return tabs.flatMap(({ name, isHidden, fileId }) => {
    // A chart on a tab of its own has no cells.
    const file = files.find(({ id, kind }) => id === fileId && kind === 'worksheet');
    return file ? { name, isHidden, rows: { [Symbol.iterator]: () => rowsIn(file.path) } } : [];
  });
}

/** Throws an Unreadable if the file is damaged or too large. */
export function readWorkbook(bytes: Uint8Array): Iterable<Sheet> {
  try {
    return sheetsOf(bytes);
  } catch (error) {
    throw asUnreadable(error);
  }
}
