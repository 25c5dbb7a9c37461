// What can be wrong with a figure, a quote or a claim, in words that hold nothing of the source.
import type { ClaimProblem, FigureProblem, QuoteProblem } from '../../contract/verification';
import { grouped, quote, shorten } from '../../text/wording';
import type { Untraced } from './definition';

export const PROBLEM_WORDS: Record<FigureProblem | QuoteProblem | ClaimProblem, string> = {
  not_found: 'no source has this value',
  wrong_kind: 'the source gives another unit, currency or kind of number',
  wrong_scale: 'the source gives another scale',
  wrong_direction: 'the source gives the opposite direction or sign',
  wrong_label: 'the source has it in another row or column',
  quote_not_found: 'no file that was read has these words',
  speaker_not_found: 'its speaker is not named in what was read',
  negation_dropped: 'the source negates these words',
  claim_contradicted: 'the sources say otherwise',
  claim_unsupported: 'nothing that was read says this',
};

const MAX_LISTED = 20;

function lineOf({ text, document, problem }: Untraced): string {
  const place = document === null ? '' : ` in ${shorten(document, 80)}`;
  return `${quote(text.replace(/\s+/g, ' '))}${place}${problem ? `: ${PROBLEM_WORDS[problem]}` : ''}`;
}

/** A complaint for the model, with a list of the figures, quotes or claims that it is about. */
export function withUntraced(complaint: string, untraced: Untraced[]): string {
  const lines = [...new Set(untraced.map(lineOf))];
  const rest = lines.length > MAX_LISTED ? [`and ${grouped(lines.length - MAX_LISTED)} more`] : [];
  return [complaint, ...lines.slice(0, MAX_LISTED), ...rest].join('\n  - ');
}
