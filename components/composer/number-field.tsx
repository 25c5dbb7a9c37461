import { asText, valueAt } from './draft';
import { Labelled, type FieldProps } from './fields';
import { useField, useForm } from './form-context';
import { numberFrom } from './typed-values';

/** What is typed stays in the field; the draft gets the number, or the text if it is none. */
export function NumberField({ path, placeholder, isSmall, ...props }: FieldProps & { isSmall?: boolean }) {
  const value = valueAt(useForm().draft, path);
  const field = useField(path, typeof value === 'string' ? numberFrom(value, { isSmall }).objection : undefined);
  return (
    <Labelled field={field} {...props}>
      <input
        {...field.control}
        inputMode="decimal"
        placeholder={placeholder}
        defaultValue={asText(value)}
        onChange={(event) => field.set(numberFrom(event.target.value.trim(), { isSmall }).value)}
        className="control"
      />
    </Labelled>
  );
}
