// Decides what supports a claim, or else what is wrong with it.
import type { FigureProblem } from '../../contract/verification';
import type { Claim } from './claims';
import { slipFrom, SLIPS } from './compare';
import { matchesIn, sharedTerms, type Match } from './matches';
import { figuresInLines } from './named-figures';
import { agreesWith, outcomesFor, type Outcome } from './recompute';
import { rivalsOf } from './rivals';
import type { Source, SourceFigure } from './source';
import type { Step, Steps } from './steps';
import { isFromMessage, isTraced, type Support } from './support';
import { isPercent, isShare } from './units';

export interface Fault {
  problem: FigureProblem;
  /** What it nearly was: a source's figure, a calculator's result, or what the verifier works out. */
  nearly?: { figure: SourceFigure; rival?: SourceFigure } | { step: Step } | { outcome: Outcome };
}

/** A claim whose only support is a flawed calculation has both. */
export interface Verdict {
  support: Support | null;
  fault?: Fault;
}

export interface Grounds {
  sources: Source[];
  steps: Steps;
}

const supportBy = ({ figure, agreement }: Match): Support => ({ by: 'source', figure, agreement });

/** The lower, the likelier that it is where the claim came from. */
function costOf(claim: Claim, { figure, agreement }: Match): number {
  const doubts = [figure.form !== 'plain', agreement.isUnscaled, figure.hasUnit !== claim.hasUnit];
  return doubts.filter(Boolean).length - Math.min(3, sharedTerms(claim, figure).length) * 2;
}

function likeliest(claim: Claim, matches: Match[]): Match | undefined {
  if (matches.every(({ figure }) => figure === matches[0]!.figure)) return matches[0];
  const costs = matches.slice(0, 20).map((match) => costOf(claim, match));
  return matches[costs.indexOf(Math.min(...costs))];
}

/** The source says the opposite of the very thing that the claim speaks of, and the same size of something else. */
function isOutweighed(claim: Claim, support: Match, opposite: Match): boolean {
  const shared = sharedTerms(claim, opposite.figure);
  const others = sharedTerms(claim, support.figure);
  return shared.length > others.length && others.every((term) => shared.includes(term));
}

function fromSources(claim: Claim, matches: Match[]): Support | null {
  const supporting = matches.filter(({ problem }) => !problem);
  const fromTools = supporting.filter((match) => !isFromMessage(supportBy(match)));
  const best = likeliest(claim, fromTools) ?? supporting[0];
  if (!best) return null;
  const opposites = matches.filter(({ problem, agreement }) => problem === 'wrong_direction' && !agreement.isRounded);
  const opposite = likeliest(claim, opposites);
  return opposite && isOutweighed(claim, best, opposite) ? null : supportBy(best);
}

const SLIPS_TRIED = 5;

function slipOf(claim: Claim, { sources, steps }: Grounds): Fault | null {
  for (const step of steps.near(claim)) {
    const problem = step.flaw ? null : slipFrom(claim, step.result);
    if (problem) return { problem, nearly: { step } };
  }
  const [size, half] = [claim.digits.toNumber(), 10 ** -claim.places / 2];
  const slips = SLIPS.flatMap((shift) => {
    const [exact, low, high] = [size, size - half, size + half].map((one) => one * 10 ** -shift) as [
      number,
      number,
      number,
    ];
    const closeness = claim.digits.precision() > 2 ? 'rounded' : 'exact';
    return sources.flatMap((source) => firstOf(source.figuresOf({ exact, low, high }, closeness), SLIPS_TRIED));
  }).flatMap((figure) => {
    const problem = slipFrom(claim, figure);
    return problem ? { problem, nearly: { figure } } : [];
  });
  return slips.find(({ nearly }) => sharedTerms(claim, nearly.figure).length) ?? slips[0] ?? null;
}

function firstOf<Item>(items: Iterable<Item>, count: number): Item[] {
  const first: Item[] = [];
  for (const item of items) if (first.push(item) === count) break;
  return first;
}

/** The one figure that stands where the claim says. */
function namedBy(claim: Claim, sources: Source[]): SourceFigure | undefined {
  const subject = claim.subject();
  return sources
    .flatMap((source) => figuresInLines(source, subject.named))
    .find((figure) => isPercent(figure) === isPercent(claim) && !rivalsOf(figure.cell!, subject).length);
}

function faultOf(claim: Claim, matches: Match[], outcomes: Outcome[], grounds: Grounds): Fault {
  const contradicted = matches.filter(({ problem }) => problem);
  const opposite = contradicted.filter(({ problem }) => problem === 'wrong_direction');
  const match = likeliest(claim, opposite.length ? opposite : contradicted);
  if (match) return { problem: match.problem!, nearly: match };
  const reversed = outcomes.find((outcome) => agreesWith(claim, outcome));
  if (reversed) return { problem: 'wrong_direction', nearly: { outcome: reversed } };
  const slip = slipOf(claim, grounds);
  if (slip) return slip;

  const outcome = outcomes.find((one) => one.isPercent === claim.units.every(isShare));
  if (outcome && claim.direction) return { problem: 'not_found', nearly: { outcome } };
  const figure = namedBy(claim, grounds.sources);
  return { problem: 'not_found', ...(figure && { nearly: { figure } }) };
}

/** What a source or a calculation gives, an exact figure before a rounded one. */
export function firstVerdict(claim: Claim, { sources, steps }: Grounds): { support: Support | null; matches: Match[] } {
  const matchesOf = (closeness: 'exact' | 'rounded') =>
    sources.flatMap((source) => matchesIn(source, claim, closeness));
  const results = steps.agreeingWith(claim);
  const sound = results.filter(isTraced);
  const exact = matchesOf('exact').filter(({ agreement }) => !agreement.isRounded);
  const stated = fromSources(claim, exact);
  if (stated && !isFromMessage(stated)) return { support: stated, matches: exact };

  const calculated = sound.find(({ agreement }) => !agreement.isRounded);
  const constant: Support | null = claim.isAside || steps.isUsedConstant(claim) ? { by: 'constant' } : null;
  if (calculated) return { support: calculated, matches: exact };
  // A figure that a tool's number rounds to is the tool's, even if the message has it too: "Is it 16.7%?" But too much
  // rounds to a whole number, such as the 5 of "top 5", unless the model worked it out.
  const given = stated ?? constant;
  if (sound[0] || (given && claim.places === 0)) return { support: sound[0] ?? given, matches: exact };
  const matches = [...exact, ...matchesOf('rounded')];
  return { support: fromSources(claim, matches) ?? given ?? results[0] ?? null, matches };
}

/** For a claim that nothing supports as it stands. `neighbours` support the other figures of its sentence. */
export function lastVerdict(
  claim: Claim,
  first: ReturnType<typeof firstVerdict>,
  neighbours: SourceFigure[],
  grounds: Grounds,
): Verdict {
  const outcomes = outcomesFor(claim, grounds.sources, neighbours);
  const isAsSaid = ({ direction }: Outcome) => !direction || !claim.direction || direction === claim.direction;
  const recomputed = outcomes.find((outcome) => isAsSaid(outcome) && agreesWith(claim, outcome));
  const isDenied = first.matches.some(
    ({ problem, agreement }) => problem === 'wrong_direction' && !agreement.isRounded,
  );
  if (recomputed && (recomputed.direction || !isDenied)) return { support: { by: 'recomputed', recomputed } };
  if (first.support) return { support: first.support, fault: { problem: 'not_found' } };
  return { support: null, fault: faultOf(claim, first.matches, outcomes, grounds) };
}
