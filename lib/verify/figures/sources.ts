// All that a record's figures can come from.
import { formatOf } from '../../contract/documents';
import type { Evidence, ReadOutput } from '../../contract/evidence';
import type { Examined } from '../record';
import { messagePassage, readPassages, toolCalls, toolPassage, type Passage } from '../tracing/passages';
import { echoTest } from './echoes';
import type { Figure } from './figure';
import { distinct } from './figure-text';
import { Source } from './source';
import { PERCENT } from './units';

const SCALES = [0, 3, 6];

/** Read from the middle of a file, a table has lost its header, which may have given a scale or a per cent sign. */
function withoutHeader(figure: Figure): Figure {
  if (!figure.cell || figure.cell.column.labels.length || figure.powers.some(Boolean)) return figure;
  return { ...figure, powers: SCALES, units: figure.hasUnit ? figure.units : distinct([...figure.units, PERCENT]) };
}

function fileSource(passage: Passage): Source {
  const path = passage.source!;
  const { range } = passage.locate(0).evidence!.output as ReadOutput;
  return new Source(passage, {
    format: path.endsWith('.jsonl') ? 'json' : formatOf(path),
    ...(range.start > 0 && { widening: { widen: withoutHeader, powers: SCALES } }),
  });
}

function toolSource(call: Evidence): Source {
  const passage = toolPassage(call);
  const format = typeof call.output === 'string' ? 'text' : 'json';
  return new Source(passage, { format, isExcluded: echoTest(call, passage.text) });
}

/** A year in the name of a file is a year that the file is about. */
function nameSource(file: Passage): Source[] {
  const text = file.source!;
  if (!/(?:19|20)\d\d/.test(text)) return [];
  const locate = () => ({ ...file.locate(0), location: 'file name' });
  const passage = { ...file, text, whole: { start: 0, end: text.length }, locate };
  return [new Source(passage, { format: 'text', isExcluded: ({ digits }) => !/^(?:19|20)\d\d$/.test(digits) })];
}

/** What tools returned comes first. */
export function sourcesIn(record: Examined): Source[] {
  const files = readPassages(record);
  return [
    ...files.map(fileSource),
    ...toolCalls(record).map(toolSource),
    ...files.flatMap(nameSource),
    new Source(messagePassage(record), { format: 'text' }),
  ];
}
