import { Download, FileText } from 'lucide-react';
import { LEFT_OUT, type WrittenDocument } from '@/lib/contract/documents';
import { filenameOf } from '@/lib/text/paths';
import { Markdown, PlainText } from '../markdown/markdown';
import type { Mark } from '../markdown/marked-text';
import { buttonStyle } from '../ui/button';
import { Section } from '../ui/layout';

interface Props {
  documents: WrittenDocument[];
  marksIn(name: string): Mark[];
}

/** Needs no server, so it works in a report too, and is the very version that is shown. */
const asFile = (content: string) => `data:application/octet-stream,${encodeURIComponent(content.toWellFormed())}`;

export function Documents({ documents, marksIn }: Props) {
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
              {format === 'markdown' ? (
                <Markdown text={content} marks={marksIn(name)} />
              ) : (
                <div className="font-mono text-xs leading-relaxed">
                  <PlainText text={content} marks={marksIn(name)} />
                </div>
              )}
            </div>
          </div>
        ))}
      </div>
    </Section>
  );
}
