import clsx from 'clsx';
import { Upload } from 'lucide-react';
import { useState } from 'react';

interface Props {
  label: string;
  note: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
}

export function DropZone({ label, note, multiple, onFiles }: Props) {
  const [isOver, setOver] = useState(false);
  return (
    <label
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        if (event.dataTransfer.files.length) onFiles([...event.dataTransfer.files]);
      }}
      className={clsx(
        'relative flex cursor-pointer flex-col items-center gap-1 rounded-lg border border-dashed px-4 py-6 text-center hover:bg-subtle has-focus-visible:outline-2',
        isOver ? 'border-ink bg-subtle' : 'border-edge bg-surface',
      )}
    >
      <Upload className="mb-1 text-muted" />
      <span className="font-medium">{label}</span>
      <span className="text-[13px] text-muted">{note}</span>
      <input
        type="file"
        multiple={multiple}
        className="sr-only"
        onChange={({ target }) => {
          if (target.files?.length) onFiles([...target.files]);
          target.value = ''; // so that the same file can be chosen again
        }}
      />
    </label>
  );
}
