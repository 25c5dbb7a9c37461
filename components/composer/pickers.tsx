import { useSources } from '@/lib/client/sources';
import { BUILTIN_TOOLS } from '@/lib/contract/evidence';
import { sizeInWords } from '@/lib/contract/words';
import { TextField, type FieldProps } from './fields';

export const ToolField = (props: FieldProps) => (
  <TextField {...props} placeholder="Pick a tool" choices={BUILTIN_TOOLS.map((value) => ({ value }))} />
);

export function SourceField(props: FieldProps) {
  const files = useSources().data?.sources ?? [];
  return (
    <TextField
      {...props}
      placeholder="Pick a file"
      choices={files.map(({ path, bytes }) => ({ value: path, note: sizeInWords(bytes) }))}
    />
  );
}
