import { formatOf } from '@/lib/contract/documents';
import { asText, valueAt, type Path } from './draft';
import { useForm } from './form-context';
import { NumberField } from './number-field';
import { JsonField, LinesField } from './text-fields';

/** The options that fit the document's extension, and any other that is set, so that it can be cleared. */
export function DocumentOptions({ at }: { at(key: string): Path }) {
  const { draft } = useForm();
  const format = formatOf(asText(valueAt(draft, at('value'))));
  const shows = (key: string, fits: boolean) => fits || valueAt(draft, at(key)) !== undefined;
  return (
    <div className="grid w-full gap-3 empty:hidden sm:grid-cols-2">
      {shows('headings', format === 'markdown') && (
        <LinesField path={at('headings')} label="With these headings, one a line" className="col-span-full" />
      )}
      {shows('columns', format === 'csv') && <LinesField path={at('columns')} label="With these columns, one a line" />}
      {shows('min_rows', format === 'csv') && (
        <NumberField path={at('min_rows')} label="With at least this many rows" />
      )}
      {shows('schema', format === 'json' || format === 'yaml') && (
        <JsonField path={at('schema')} label="Fitting this JSON Schema, if you have one" className="col-span-full" />
      )}
    </div>
  );
}
