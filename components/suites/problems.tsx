import { grouped } from '@/lib/text/wording';
import { ErrorText } from '../ui/states';

const MOST_SHOWN = 20;

export function Problems({ headline, problems }: { headline: string; problems: string[] }) {
  return (
    <div className="space-y-1.5">
      <ErrorText>{headline}</ErrorText>
      <ul aria-label="Problems" className="list-disc space-y-1 pl-9 text-[13px] whitespace-pre-line">
        {problems.slice(0, MOST_SHOWN).map((problem, index) => (
          <li key={index}>{problem}</li>
        ))}
        {problems.length > MOST_SHOWN && <li>And {grouped(problems.length - MOST_SHOWN)} more.</li>}
      </ul>
    </div>
  );
}
