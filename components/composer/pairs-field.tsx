import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { isJsonObject, type Json } from '@/lib/text/json';
import { Button } from '../ui/button';
import { Combobox } from '../ui/combobox';
import { ErrorText } from '../ui/states';
import { valueAt } from './draft';
import type { FieldProps } from './fields';
import { useField, useForm } from './form-context';
import { fromTyped, objectFrom, type Pair } from './typed-values';

const toTyped = (value: Json) =>
  typeof value === 'string' && fromTyped(value) === value ? value : JSON.stringify(value);

function pairsOf(value: Json | undefined): Pair[] {
  if (value === undefined) return [];
  if (!isJsonObject(value)) return [['', toTyped(value)]];
  return Object.entries(value).map(([name, item]) => [name, toTyped(item)]);
}

function kindOf(value: Json): string {
  if (Array.isArray(value)) return 'list';
  return value === null
    ? 'empty'
    : ({ string: 'text', number: 'number', boolean: 'yes/no' }[typeof value as string] ?? 'group');
}

/** An object as rows of names and values. A value that is no object is one row with no name. */
export function PairsField({ path, label, names = [] }: FieldProps & { names?: string[] }) {
  const { draft } = useForm();
  const [pairs, setPairs] = useState(() => pairsOf(valueAt(draft, path)));
  const field = useField(path, objectFrom(pairs).objection);

  function change(next: Pair[]) {
    setPairs(next);
    field.set(objectFrom(next).value);
  }

  return (
    <fieldset className="col-span-full space-y-1.5">
      <legend className="text-[13px] text-muted">{label}</legend>
      {pairs.map(([name, typed], row) => (
        <div key={row} className="flex flex-wrap items-center gap-1.5 max-sm:pb-1.5 sm:flex-nowrap">
          <Combobox
            aria-label={`Name ${row + 1}`}
            placeholder="Name"
            value={name}
            choices={names.map((value) => ({ value }))}
            onChange={(next) => change(pairs.with(row, [next, typed]))}
            className="basis-full sm:basis-2/5"
          />
          <input
            {...field.control}
            id={undefined}
            aria-label={`Value ${row + 1}`}
            placeholder="Value"
            value={typed}
            onChange={(event) => change(pairs.with(row, [name, event.target.value]))}
            className="control grow basis-0 sm:basis-3/5"
          />
          <span title="Put a number in double quotes to make it text" className="w-11 shrink-0 text-xs text-muted">
            {typed && kindOf(fromTyped(typed))}
          </span>
          <Button variant="quiet" aria-label={`Remove row ${row + 1}`} onClick={() => change(pairs.toSpliced(row, 1))}>
            <X />
          </Button>
        </div>
      ))}
      <Button variant="quiet" className="-ml-2" onClick={() => setPairs([...pairs, ['', '']])}>
        <Plus /> Add a value
      </Button>
      {field.error && <ErrorText id={field.errorId}>{field.error}</ErrorText>}
    </fieldset>
  );
}
