import { BUILTIN_TOOLS } from '@/lib/contract/evidence';
import { TextField, type FieldProps } from './fields';

export const ToolField = (props: FieldProps) => (
  <TextField {...props} placeholder="Pick a tool" choices={BUILTIN_TOOLS.map((value) => ({ value }))} />
);

export const SourceField = (props: FieldProps) => <TextField {...props} placeholder="reports/q3.md" />;

export const ModelField = (props: FieldProps) => <TextField {...props} placeholder="The default model" />;
