import { Check, LoaderCircle, Plus } from 'lucide-react';
import { useId, useState, type FormEvent } from 'react';
import { useAddHosted, usePreview } from '@/lib/client/models';
import type { HostedRequest, OfferedType, Preview } from '@/lib/contract/models';
import { counted } from '@/lib/text/wording';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { ErrorText } from '../ui/states';
import { AddressField, FormError, KeyField, NameField } from './provider-fields';

const BLANK = { api_key: '', base_url: '', id: '' };

function PreviewResult({ models, problem }: Preview) {
  if (problem) return <ErrorText>{problem}</ErrorText>;
  return (
    <p role="status" className="flex items-start gap-1.5 text-[13px]">
      <Check className="mt-0.5" />
      {models.length
        ? `It answered with ${counted(models.length, 'model')}.`
        : 'It lists no models. Add it, then type a model’s name and test that.'}
    </p>
  );
}

function HostedForm({ type, onAdded }: { type: OfferedType; onAdded(): void }) {
  const [draft, setDraft] = useState(BLANK);
  const preview = usePreview();
  const adding = useAddHosted();
  const error = adding.error ?? preview.error;
  const request: HostedRequest = {
    type: type.type,
    id: draft.id.trim() || undefined,
    base_url: draft.base_url.trim() || undefined,
    api_key: draft.api_key.trim() || undefined,
  };

  const field = (name: keyof typeof BLANK) => ({
    value: draft[name],
    error,
    onChange(value: string) {
      setDraft({ ...draft, [name]: value });
      preview.reset();
      if (adding.error) adding.reset();
    },
  });

  function test() {
    if (adding.error) adding.reset();
    preview.mutate(request);
  }

  function add(event: FormEvent) {
    event.preventDefault();
    adding.add(request, onAdded);
  }

  return (
    <form onSubmit={add} className="space-y-4">
      <KeyField
        {...field('api_key')}
        hint={`${type.needs_key ? '' : 'Only if it takes one. '}It is stored encrypted, and never shown again.`}
      />
      <AddressField {...field('base_url')} type={type} />
      <NameField {...field('id')} placeholder={type.type} />
      {preview.data && <PreviewResult {...preview.data} />}
      <FormError error={error} />
      <div className="flex justify-end gap-2">
        <Button disabled={preview.isPending || adding.isPending} onClick={test}>
          {preview.isPending && <LoaderCircle className="animate-spin" />}
          Test
        </Button>
        <Button type="submit" variant="primary" disabled={adding.isPending}>
          Add
        </Button>
      </div>
    </form>
  );
}

export function AddHosted({ types }: { types: OfferedType[] }) {
  const selectId = useId();
  const [isOpen, setOpen] = useState(false);
  const [picked, setPicked] = useState('');
  const type = types.find((one) => one.type === picked) ?? types.find(({ own_url }) => own_url) ?? types[0]!;
  return (
    <Dialog
      open={isOpen}
      onOpenChange={setOpen}
      trigger={
        <Button>
          <Plus />
          Add a hosted provider
        </Button>
      }
      title="Add a hosted provider"
      description="Tasks that use its models are sent to it, with all that their tools read."
    >
      <div className="grid gap-1">
        <label htmlFor={selectId} className="text-[13px] font-medium">
          Provider
        </label>
        <select id={selectId} value={type.type} onChange={(event) => setPicked(event.target.value)} className="control">
          {types
            .toSorted((one, other) => one.name.localeCompare(other.name))
            .map(({ type: value, name }) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
        </select>
      </div>
      {/* Made anew for each type, so that a key pasted for one service is not sent to the next. */}
      <HostedForm key={type.type} type={type} onAdded={() => setOpen(false)} />
    </Dialog>
  );
}
