import { X } from 'lucide-react';
import { useId } from 'react';
import { grouped, quote } from '@/lib/text/wording';
import { Markdown, PlainText } from '../markdown/markdown';
import type { Mark } from '../markdown/marked-text';
import { buttonStyle } from '../ui/button';
import { ClaimDetails, StandingTag } from './claim-details';
import { wordsOfClaim, WORST_FIRST, type JudgedClaim } from './claims';
import { judgeInWords } from './judge-words';

function Legend({ claims }: { claims: JudgedClaim[] }) {
  return (
    <p className="mb-3 flex flex-wrap items-center gap-1.5 border-b pb-2.5 text-xs text-muted">
      Statements, as a model judged them:
      {WORST_FIRST.map((standing) => {
        const count = claims.filter((claim) => claim.standing === standing).length;
        return (
          count > 0 && <StandingTag key={standing} standing={standing}>{`${grouped(count)} ${standing}`}</StandingTag>
        );
      })}
      <span className="print:hidden">Select one to see its passage.</span>
    </p>
  );
}

function ClaimNote({ id, claim: { trace, standing, judge } }: { id: string; claim: JudgedClaim }) {
  return (
    <div id={id} popover="auto" role="dialog" aria-label="The statement and its passage" className="claim-note">
      <button
        type="button"
        popoverTarget={id}
        popoverTargetAction="hide"
        aria-label="Close"
        className={`${buttonStyle('quiet')} float-right -mt-1.5 -mr-1.5`}
      >
        <X />
      </button>
      <ClaimDetails trace={trace} standing={standing} />
      <p className="mt-2 text-xs text-muted">The judgment of {judge ? judgeInWords(judge) : 'a model'}, not a proof.</p>
    </div>
  );
}

interface Props {
  text: string;
  isPlain?: boolean;
  marks?: Mark[];
  claims: JudgedClaim[];
}

/** An answer or a document, with what the criteria found in it. */
export function CheckedText({ text, isPlain, marks, claims }: Props) {
  const prefix = useId();
  const noteId = (index: number) => `${prefix}claim-${index + 1}`;
  const claimMarks = claims.map(({ trace, standing }, index) => ({
    ...trace.span,
    standing,
    noteId: noteId(index),
    name: `Judged ${standing}: ${quote(wordsOfClaim(trace), 80)}`,
  }));
  return (
    <>
      {claims.length > 0 && <Legend claims={claims} />}
      {isPlain ? (
        <div className="font-mono text-xs leading-relaxed">
          <PlainText text={text} marks={marks} claims={claimMarks} />
        </div>
      ) : (
        <Markdown text={text} marks={marks} claims={claimMarks} />
      )}
      {claims.map((claim, index) => (
        <ClaimNote key={index} id={noteId(index)} claim={claim} />
      ))}
    </>
  );
}
