import { Download, FileText } from 'lucide-react';
import { LEFT_OUT, type WrittenDocument } from '@/lib/contract/documents';
import type { CriterionResult } from '@/lib/contract/verification';
import { filenameOf } from '@/lib/text/paths';
import type { Mark } from '../markdown/marked-text';
import { buttonStyle } from '../ui/button';
import { Section } from '../ui/layout';
import { CheckedText } from './checked-text';
import { claimsIn } from './claims';

interface Props {
  documents: WrittenDocument[];
  results: CriterionResult[];
  marksIn(name: string): Mark[];
}

/** Needs no server, so it works in a report too, and is the very version that is shown. */
const asFile = (content: string) => `data:application/octet-stream,${encodeURIComponent(content.toWellFormed())}`;

export function Documents({ documents, results, marksIn }: Props) {
  if (!documents.length) return null;
  return (
    <Section title="Documents">
      <div className="space-y-3">
        {documents.map(({ name, format, content }) => (
          <div key={name} className="card">
            <div className="flex items-center gap-2 border-b py-1 pr-1 pl-4">
              <FileText className="text-muted" />
              <h3 className="grow font-medium">{name}</h3>
              {!content.endsWith(LEFT_OUT) && (
                <a
                  href={asFile(content)}
                  download={filenameOf(name)}
                  aria-label={`Download ${name}`}
                  className={`${buttonStyle('quiet')} print:hidden`}
                >
                  <Download /> Download
                </a>
              )}
            </div>
            <div role="group" aria-label={name} tabIndex={0} className="max-h-80 overflow-y-auto p-4 print:max-h-none">
              <CheckedText
                text={content}
                isPlain={format !== 'markdown'}
                marks={marksIn(name)}
                claims={claimsIn(results, name)}
              />
            </div>
          </div>
        ))}
      </div>
    </Section>
  );
}
