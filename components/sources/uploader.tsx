import { LoaderCircle } from 'lucide-react';
import { useState } from 'react';
import { ApiError } from '@/lib/client/api';
import { useSourceChanges } from '@/lib/client/sources';
import { inMebibytes, LIMITS } from '@/lib/contract/limits';
import { messageOf } from '@/lib/text/wording';
import { Button } from '../ui/button';
import { DropZone } from '../ui/drop-zone';
import { ErrorText } from '../ui/states';

interface Upload {
  file: File;
  problem?: string;
  exists?: boolean;
}

export function Uploader({ onStored }: { onStored(path: string): void }) {
  const { upload } = useSourceChanges();
  const [uploads, setUploads] = useState<Upload[]>([]);
  const show = (name: string, next?: Upload) =>
    setUploads((all) => [...all.filter(({ file }) => file.name !== name), ...(next ? [next] : [])]);

  async function send(file: File, overwrite = false) {
    show(file.name, { file });
    try {
      if (file.size > LIMITS.sourceBytes)
        throw new Error(`It is over the limit of ${inMebibytes(LIMITS.sourceBytes)}. Split it up.`);
      await upload(file, overwrite);
      show(file.name);
      onStored(file.name);
    } catch (error) {
      const exists = error instanceof ApiError && error.status === 409 && !overwrite;
      show(file.name, { file, exists, problem: exists ? 'A file of this name is here already.' : messageOf(error) });
    }
  }
  async function sendAll(files: File[]) {
    for (const file of files) await send(file);
  }

  return (
    <div className="space-y-2">
      <DropZone
        multiple
        label="Drop files here, or choose them"
        note={`PDF, DOCX, XLSX or text, up to ${inMebibytes(LIMITS.sourceBytes)} each`}
        onFiles={sendAll}
      />
      {uploads.map(({ file, problem, exists }) => (
        <div key={file.name} className="flex flex-wrap items-center gap-2">
          {problem ? (
            <ErrorText>
              {file.name}: {problem}
            </ErrorText>
          ) : (
            <p role="status" className="flex items-center gap-2 text-muted">
              <LoaderCircle className="animate-spin" /> Adding {file.name}…
            </p>
          )}
          {exists && <Button onClick={() => send(file, true)}>Replace it</Button>}
          {problem && (
            <Button variant="quiet" onClick={() => show(file.name)}>
              Dismiss
            </Button>
          )}
        </div>
      ))}
    </div>
  );
}
