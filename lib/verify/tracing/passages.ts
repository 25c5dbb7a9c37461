// The texts that a figure or a quote can come from.
import { isBuiltinTool, type Evidence, type ReadOutput } from '../../contract/evidence';
import { UNSPACED_SCRIPT } from '../../text/phrases';
import { describePlace, placeAt, type Place } from '../../text/places';
import { lastAtOrBefore, type Span } from '../../text/span';
import { succeeded } from '../calls';
import type { Examined } from '../record';

export interface Passage {
  basis: 'source' | 'tool' | 'message';
  /** The file's path, or the tool's name. */
  source: string | null;
  text: string;
  /** The text without a word or number at its edge that may go on in what was not read. */
  whole: Span;
  locate(offset: number): { evidence: Evidence | null; location: string | null };
}

const outputOf = (read: Evidence) => read.output as ReadOutput;

const STRIDE = 4096;

/** Remembers a place every so often, so that no look-up counts lines from the top. */
function placesIn({ text, places, range }: ReadOutput): (offset: number) => string | null {
  const offsets = places.map(({ offset }) => offset);
  const known = new Map<Place, Place[]>();
  return (offset) => {
    const first = places[lastAtOrBefore(offsets, offset)];
    if (!first) return null;
    const marks = known.get(first) ?? [first];
    known.set(first, marks);
    const index = Math.floor((offset - first.offset) / STRIDE);
    while (marks.length <= index)
      marks.push(placeAt(text, marks.slice(-1), marks.at(-1)!.offset + STRIDE, range.start));
    return describePlace(placeAt(text, [marks[index]!], offset, range.start));
  };
}

const EDGE = 200;
const IN_WORD = String.raw`(?:(?![${UNSPACED_SCRIPT}])[\p{L}\p{N}\p{M}'’\u00ad])`;
const CUT_HEAD = new RegExp(String.raw`^(?:${IN_WORD}|[.,](?=\d)|(?<=\d|^)[ \u00a0\u202f](?=\d{3}(?!\d)))*`, 'u');
const CUT_TAIL = new RegExp(
  String.raw`(?:${IN_WORD}|(?<=\d)[.,]|(?<=\d)[ \u00a0\u202f](?=\d|$)|(?<=\p{L})-\s*$)*$`,
  'u',
);

/** `reads` are in order, and each adjoins or overlaps those before it and adds to them. */
function stretchOf(reads: Evidence[]): Passage {
  const outputs = reads.map(outputOf);
  const { path, range, total, begins_line } = outputs[0]!;
  const text = outputs
    .map((output, index) => {
      const overlap = index === 0 ? 0 : outputs[index - 1]!.range.end - output.range.start;
      return output.text.slice(overlap);
    })
    .join('');
  const starts = outputs.map((output) => output.range.start);
  const places = outputs.map(placesIn);
  return {
    basis: 'source',
    source: path,
    text,
    whole: {
      start: begins_line ? 0 : CUT_HEAD.exec(text.slice(0, EDGE))![0].length,
      end: text.length - (outputs.at(-1)!.range.end < total ? CUT_TAIL.exec(text.slice(-EDGE))![0].length : 0),
    },
    locate(offset) {
      const index = lastAtOrBefore(starts, range.start + offset);
      return { evidence: reads[index]!, location: places[index]!(range.start + offset) };
    },
  };
}

/** One passage for each stretch of a file that was read without a gap. */
export function readPassages(record: Examined): Passage[] {
  const files = new Map<string, Evidence[]>();
  for (const read of record.callsTo('read_source').filter(succeeded)) {
    const key = outputOf(read).sha256 + outputOf(read).path;
    files.set(key, [...(files.get(key) ?? []), read]);
  }
  return [...files.values()].flatMap((reads) => {
    const stretches: Evidence[][] = [];
    let reached = -1;
    for (const read of reads.sort((a, b) => outputOf(a).range.start - outputOf(b).range.start)) {
      const { start, end } = outputOf(read).range;
      if (start > reached) stretches.push([read]);
      else if (end > reached) stretches.at(-1)!.push(read);
      reached = Math.max(reached, end);
    }
    return stretches.map(stretchOf);
  });
}

function entire(basis: Passage['basis'], text: string, evidence: Evidence | null = null): Passage {
  const cut = evidence?.truncated ? CUT_TAIL.exec(text.slice(-EDGE))![0].length : 0;
  const whole = { start: 0, end: text.length - cut };
  return { basis, source: evidence?.tool ?? null, text, whole, locate: () => ({ evidence, location: null }) };
}

export const messagePassage = ({ message }: Examined): Passage => entire('message', message);

/** The executor's successful calls of MCP tools. */
export const toolCalls = ({ evidence }: Examined): Evidence[] =>
  evidence.filter((call) => succeeded(call) && call.origin === 'executor' && !isBuiltinTool(call.tool));

/** JSON is laid out with one value on each line, which makes the line a fitting excerpt. */
export function toolPassage(call: Evidence): Passage {
  const output = typeof call.output === 'string' ? call.output : JSON.stringify(call.output, null, 1);
  return entire('tool', call.text ? `${output}\n${call.text}` : output, call);
}
