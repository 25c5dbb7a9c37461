import { useId, type ComponentProps } from 'react';
import { ApiError } from '@/lib/client/api';
import type { OfferedType } from '@/lib/contract/models';
import { isLoopbackUrl } from '@/lib/text/addresses';
import { ErrorText } from '../ui/states';

interface FieldProps {
  value: string;
  onChange(value: string): void;
  /** Of the whole request. The field shows what concerns it. */
  error: Error | null;
}

interface InputProps extends FieldProps, Omit<ComponentProps<'input'>, keyof FieldProps> {
  label: string;
  hint: string;
}

const issuesOf = (error: Error | null) => (error instanceof ApiError ? error.issues : []);

function Field({ label, hint, error, onChange, ...input }: InputProps) {
  const id = useId();
  const issue = issuesOf(error).find(({ path }) => path === input.name);
  return (
    <div className="grid gap-1">
      <label htmlFor={id} className="text-[13px] font-medium">
        {label}
      </label>
      <input
        id={id}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        aria-invalid={Boolean(issue)}
        aria-describedby={`${id}-note`}
        onChange={(event) => onChange(event.target.value)}
        className="control w-full"
        {...input}
      />
      {issue ? (
        <ErrorText id={`${id}-note`}>{issue.message}</ErrorText>
      ) : (
        <p id={`${id}-note`} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

/** A refusal that belongs to no field. */
export function FormError({ error }: { error: Error | null }) {
  return error && !issuesOf(error).length && <ErrorText>{error.message}</ErrorText>;
}

function addressHint({ name, own_url }: OfferedType, address: string): string {
  if (/^http:\/\/./i.test(address) && !isLoopbackUrl(address))
    return 'With http, the key and your tasks cross the network unencrypted.';
  return own_url ? `Leave it empty for ${name}’s own.` : 'The base address of its API, from the service’s own pages.';
}

export function AddressField({ type, ...field }: FieldProps & { type: OfferedType }) {
  return (
    <Field
      {...field}
      name="base_url"
      label="Address"
      inputMode="url"
      placeholder={type.own_url ?? 'https://'}
      hint={addressHint(type, field.value.trim())}
    />
  );
}

export const KeyField = (field: FieldProps & { hint: string }) => (
  <Field {...field} name="api_key" label="Key" type="password" />
);

export const NameField = (field: FieldProps & { placeholder: string }) => (
  <Field {...field} name="id" label="Name" hint="Optional. Its models are called by this, a slash, and their own." />
);
