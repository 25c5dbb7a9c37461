// Splits the answer and its documents into claims. The runner and the verifier both do this, and must agree.
import { linesOf } from '../../text/markdown/blocks';
import { sentencesIn } from '../../text/sentences';
import { textAt, type Span } from '../../text/span';
import type { Examined } from '../record';
import { writingsOf } from '../tracing/report';
import { isClaim, saysSourcesAreSilent, withoutAsides, withSubject } from './statements';

export interface Claim {
  document: string | null;
  /** In the text as it is shown. */
  span: Span;
  text: string;
  /** The claim made to stand alone, which is what a judge is asked about. */
  statement: string;
}

type Stated = Pick<Claim, 'span' | 'statement'>;

interface Block extends Span {
  type: 'paragraph' | 'item' | 'row' | 'heading';
  indent: number;
}

const MARKS = /^([ \t>]*)((?:[-*+•]|\d{1,3}[.)]) +(?:\[[ xX]\] +)?)?/;
const HEADING = /^#{1,6} |^(\*\*|__)[^*_.!]{1,80}\1:?$/;
const IS_OPEN = /[\p{Ll},]$/u;

function blocksIn(text: string): Block[] {
  const blocks: Block[] = [];
  let isOpen = false;
  for (const { line, start, inCode } of linesOf(text)) {
    const { 0: marks, 1: indent, 2: bullet } = MARKS.exec(line)!;
    const content = line.slice(marks.length).trimEnd();
    const span = { start: start + marks.length, end: start + marks.length + content.length };
    const isText = !inCode && !/^(?:```|~~~)/.test(content) && /[\p{L}\d]/u.test(content);
    const type = bullet ? 'item' : HEADING.test(content) ? 'heading' : /^\|| \| /.test(content) ? 'row' : 'paragraph';
    // Text that was wrapped by hand goes on in the next line.
    if (isText && isOpen && type === 'paragraph' && content.length && !/^[^.]{1,30}: /.test(content))
      blocks.at(-1)!.end = span.end;
    else if (isText) blocks.push({ ...span, type, indent: indent!.length });
    isOpen = isText && line.length > 60 && IS_OPEN.test(content) && type !== 'heading' && type !== 'row';
  }
  return blocks;
}

/** Each side of these can be true or false by itself. */
const JOINT =
  /;\s+(?:however,\s+)?(?=\S+ \S+ \S)|,\s+(?:but|while|whereas|although)\s+(?=(?:it|they|he|she|the|there|others?|some|another)\b)/gi;
/** A judge reads a few hundred words at a time. */
const LONGEST_CLAIM = 600;

function* partsOf(text: string, sentence: Span): Generator<Span> {
  let start = sentence.start;
  const joints = [...textAt(text, sentence).trimEnd().matchAll(JOINT)].map(({ 0: joint, index }) => ({
    start: sentence.start + index,
    end: sentence.start + index + joint.length,
  }));
  const end = sentence.start + textAt(text, sentence).trimEnd().length;
  for (const joint of [...joints, { start: end, end }]) {
    while (joint.start - start > LONGEST_CLAIM) {
      const stretch = text.slice(start, start + LONGEST_CLAIM);
      const length = Math.max(stretch.lastIndexOf(', '), stretch.lastIndexOf(' ') - 100) + 1;
      const cut = start + (length > LONGEST_CLAIM / 2 ? length : LONGEST_CLAIM);
      yield { start, end: cut };
      start = cut;
    }
    yield { start, end: joint.start };
    start = joint.end;
  }
}

/** After an earlier comma, ", and" ends a list instead of joining two statements. */
const BESIDE_SILENCE =
  /(?<=^(?:although|while|though|since|because)\b[^,]*), |,? (?:but|yet|because) |, which |(?<=^[^,]*), (?:and|so) (?=(?:the|it|they|he|she) )| ?\([^()]*\)/gi;

/** In "Though the notice does not say why, the mayor resigned", only the first part is no claim. */
function besideSilence(text: string, span: Span): Span[] {
  const written = textAt(text, span);
  if (!saysSourcesAreSilent(written)) return [span];
  const parts: Span[] = [];
  let start = span.start;
  for (const { 0: joint, index } of [...written.matchAll(BESIDE_SILENCE), { 0: '', index: written.length }]) {
    parts.push({ start, end: span.start + index });
    start = span.start + index + joint.length;
  }
  return parts.filter((part) => textAt(text, part).trim().split(' ').length > 2);
}

function statementsIn(text: string, block: Block): Stated[] {
  let previous = '';
  return sentencesIn(text, block)
    .flatMap((sentence) => [...partsOf(text, sentence)])
    .flatMap((part) => besideSilence(text, part))
    .flatMap((span) => {
      const written = textAt(text, span);
      const statement = withSubject(withoutAsides(written), previous);
      previous = statement;
      return isClaim(statement) && isClaim(written.replace(/[*_]/g, '')) ? { span, statement } : [];
    });
}

const cellsOf = (row: string) =>
  row
    .replace(/^\||\|$/g, '')
    .split(/(?<!\\)\|/)
    .map(withoutAsides);

function statementOfRow(row: string, header: string): string | null {
  const names = cellsOf(header);
  const [label, ...cells] = cellsOf(row);
  const facts = cells.flatMap((cell, index) =>
    cell && !saysSourcesAreSilent(cell) ? `${names[index + 1] ?? ''} is ${cell}`.trim() : [],
  );
  return facts.length || !cells.length ? `${label}: ${facts.join('; ')}.` : null;
}

/** "Free parking" claims nothing without the "It offers:" above it. */
const isFragment = (statement: string, written: string) =>
  /^\W*\p{Ll}/u.test(written) ||
  statement.split(' ').length < (/[.!]$/.test(statement) || / (?:is|are|was|were|has|have) /.test(statement) ? 4 : 15);

const PAST = /\b(?:was|were|went|had|\p{Ll}{3,}ed)\b/u;

/** "Follow these steps:" only announces a list. "Acme went bankrupt after these events:" says something too. */
const announces = (lead: string) =>
  (/\b(?:following|follows?|these|below|steps)\b|\b(?:by|to|are|is|includ\w+):$/i.test(lead) ||
    lead.split(' ').length < 6) &&
  !(
    PAST.test(lead) &&
    lead.split(' ').length > 2 &&
    !/^(?:For|To) |(?:ed|were|was|following|follows|steps):$/.test(lead)
  );

/** "Approved" over a list is a part of each item's claim. */
const asLead = (heading: string) => `${withoutAsides(heading.replace(/^#+ /, '')).replace(/:$/, '')}:`;

function claimsIn(text: string): Stated[] {
  const blocks = blocksIn(text);
  let leads: { statement: string; indent: number }[] = [];
  let header = '';
  return blocks.flatMap((block, index) => {
    const written = textAt(text, block);
    const depth = block.type === 'item' ? block.indent + 1 : 0;
    leads = leads.filter(({ indent }) => indent < depth);
    const isLastAndBold = !written.startsWith('#') && index === blocks.length - 1 && written.split(' ').length > 3;
    if (block.type === 'heading' && !isLastAndBold) {
      if (written.split(' ').length <= 4) leads.push({ statement: asLead(written), indent: depth });
      return [];
    }
    if (block.type === 'row') {
      const isHeader = /^\s*\n[ \t>|:]*-[-|: ]*(?:\n|$)/.test(text.slice(block.end, block.end + 2000));
      if (isHeader) header = written;
      const statement = isHeader ? null : statementOfRow(written, header);
      return statement ? { span: { start: block.start, end: block.end }, statement } : [];
    }

    const stated = statementsIn(text, block);
    const [first] = stated;
    const lead = leads.at(-1)?.statement;
    if (first && lead && isFragment(first.statement, written)) first.statement = `${lead} ${first.statement}`;
    const last = stated.at(-1);
    const isTitle =
      block.type === 'paragraph' && blocks[index + 1]?.type === 'item' && /^\p{L}+(?: \p{L}+){0,2}$/u.test(written);
    if (last && isTitle) last.statement += ':';
    if (!last?.statement.endsWith(':') || index === blocks.length - 1) return stated;
    leads.push({ statement: last.statement, indent: depth });
    return announces(last.statement) ? stated.slice(0, -1) : stated;
  });
}

export const claimsOf = (record: Examined): Claim[] =>
  writingsOf(record)
    .filter(({ format }) => format === 'markdown' || format === 'text')
    .flatMap(({ document, content }) =>
      claimsIn(content).map(({ span, statement }) => ({ document, span, text: textAt(content, span), statement })),
    );
