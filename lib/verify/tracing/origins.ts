import type { Origin } from '../../contract/verification';
import { lineAround, type Span } from '../../text/span';
import type { Passage } from './passages';

const EXCERPT = 300;
const LONGEST_MATCH = 1200;

export const nowhere = (text: string): Origin => ({
  text,
  found: false,
  basis: null,
  evidence_id: null,
  source: null,
  excerpt: null,
  match: null,
  location: null,
});

const withoutHalfPairs = (text: string) => text.replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '');

/** The lines that hold `span`, cut to about `length` characters around it. */
function excerptOf(text: string, span: Span, length: number): Pick<Origin, 'excerpt' | 'match'> {
  const end = Math.min(span.end, span.start + LONGEST_MATCH);
  const room = Math.max(0, length - (end - span.start));
  const left = text.slice(Math.max(0, span.start - room), span.start);
  const lead = left.slice(lineAround(left, left.length).start).trimStart();
  const rest = /^.*/.exec(text.slice(end, end + room))![0].trimEnd();
  const kept = Math.min(lead.length, Math.max(room >> 1, room - rest.length));
  const before = withoutHalfPairs(lead.slice(lead.length - kept));
  const matched = withoutHalfPairs(text.slice(span.start, end));
  return {
    excerpt: before + matched + withoutHalfPairs(rest.slice(0, room - kept)),
    match: { start: before.length, end: before.length + matched.length },
  };
}

/** Says that `text` comes from `span` of a passage. */
export function originIn(passage: Omit<Passage, 'whole'>, span: Span, text: string, length = EXCERPT): Origin {
  const { evidence, location } = passage.locate(span.start);
  const { basis, source } = passage;
  const evidence_id = evidence?.id ?? null;
  return { text, found: true, basis, evidence_id, source, ...excerptOf(passage.text, span, length), location };
}
