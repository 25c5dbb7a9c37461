// Fields whose text stands for something else: a list, or JSON.
import { tryParseJson, type Json } from '@/lib/text/json';
import { asList, asText } from './draft';
import { Labelled, type FieldProps } from './fields';
import { useField } from './form-context';

interface Props extends FieldProps {
  write(value: Json | undefined): string;
  read(text: string): Json;
  rows: number;
}

function ConvertedField({ path, placeholder, write, read, rows, ...props }: Props) {
  const field = useField(path);
  return (
    <Labelled field={field} {...props}>
      <textarea
        {...field.control}
        rows={rows}
        placeholder={placeholder}
        spellCheck={false}
        defaultValue={write(field.value)}
        onChange={({ target: { value } }) => field.set(value.trim() ? read(value) : undefined)}
        className="control"
      />
    </Labelled>
  );
}

export const LinesField = (props: FieldProps) => (
  <ConvertedField
    {...props}
    rows={3}
    write={(value) => asList(value).map(asText).join('\n')}
    read={(text) =>
      text
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean)
    }
  />
);

export const JsonField = (props: FieldProps) => (
  <ConvertedField
    {...props}
    rows={5}
    write={(value) => (typeof value === 'object' ? JSON.stringify(value, null, 2) : asText(value))}
    read={(text) => tryParseJson(text) ?? text}
  />
);
