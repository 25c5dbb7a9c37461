// A claim in a text. Its tag opens a popover, and its words are the tag's label, so neither needs a script.
import clsx from 'clsx';
import { EqualApproximately, EqualNot, SearchX, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { Span } from '@/lib/text/span';
import { TONES } from '../verdict/badges';

/** A judge's verdict, with a narrow pass set apart. */
export type Standing = 'contradicted' | 'unsupported' | 'doubtful' | 'supported';

export interface ClaimMark extends Span {
  standing: Standing;
  /** The popover that holds its passage. */
  noteId: string;
  /** Its tag's name, for those who hear the page. */
  name: string;
}

const FAILED = 'bg-fail-soft decoration-fail decoration-wavy';

/** The worst first. A judgment is no proof, so it is never green, and has no tick. */
export const STANDINGS: Record<Standing, { icon: LucideIcon; tone: keyof typeof TONES; words: string }> = {
  contradicted: { icon: EqualNot, tone: 'fail', words: FAILED },
  unsupported: { icon: SearchX, tone: 'fail', words: FAILED },
  doubtful: { icon: TriangleAlert, tone: 'caution', words: 'bg-caution-soft decoration-caution decoration-dashed' },
  supported: { icon: EqualApproximately, tone: 'neutral', words: 'decoration-muted decoration-dotted' },
};

export const tagStyle = (standing: Standing): string =>
  clsx(
    'inline-flex h-5 items-center gap-1 rounded border border-current/25 px-1 align-text-bottom font-sans text-xs font-medium whitespace-nowrap not-italic',
    TONES[STANDINGS[standing].tone],
  );

export function StandingIcon({ standing }: { standing: Standing }) {
  const Icon = STANDINGS[standing].icon;
  return <Icon className="size-3!" />;
}

const tagId = ({ noteId }: ClaimMark) => `${noteId}-tag`;

export function ClaimWords({ claim, isInLink, children }: { claim: ClaimMark; isInLink?: boolean; children: string }) {
  const className = clsx('cursor-pointer underline decoration-1 underline-offset-4', STANDINGS[claim.standing].words);
  if (isInLink) return <span className={className}>{children}</span>;
  return (
    <label htmlFor={tagId(claim)} data-passed={STANDINGS[claim.standing].tone !== 'fail'} className={className}>
      {children}
    </label>
  );
}

/** Most claims are supported, and a word after each would drown the text. */
export function ClaimTag({ claim }: { claim: ClaimMark }) {
  return (
    <button
      type="button"
      id={tagId(claim)}
      popoverTarget={claim.noteId}
      aria-label={claim.name}
      title={`Judged ${claim.standing}: select to see the passage`}
      className={clsx(tagStyle(claim.standing), 'ml-1 select-none')}
    >
      <StandingIcon standing={claim.standing} />
      {claim.standing !== 'supported' && claim.standing}
    </button>
  );
}
