import { useId, useState } from 'react';
import { parseJson } from '@/lib/text/json';
import { messageOf } from '@/lib/text/wording';
import { CopyButton } from '../ui/copy-button';
import { ErrorText } from '../ui/states';
import { asCurl } from './draft';
import { useForm } from './form-context';

function whyUnparsed(text: string): string {
  try {
    parseJson(text);
    return 'The request must be a JSON object.';
  } catch (error) {
    return `This is not valid JSON: ${messageOf(error)}`;
  }
}

export function JsonEditor() {
  const { draft, unparsed, setJson } = useForm();
  const [initial] = useState(() => unparsed ?? JSON.stringify(draft, null, 2));
  const errorId = useId();
  return (
    <div className="space-y-3 p-4">
      <textarea
        aria-label="The request as JSON"
        aria-invalid={unparsed !== null || undefined}
        aria-describedby={unparsed === null ? undefined : errorId}
        spellCheck={false}
        rows={18}
        defaultValue={initial}
        onChange={(event) => setJson(event.target.value)}
        className="control block w-full py-2 font-mono text-xs leading-relaxed"
      />
      {unparsed !== null && <ErrorText id={errorId}>{whyUnparsed(unparsed)}</ErrorText>}
      <CopyButton label="Copy as curl" text={() => asCurl(draft, location.origin)} />
    </div>
  );
}
