import { useState, type FormEvent } from 'react';
import { useChangeProvider } from '@/lib/client/models';
import type { OfferedType, ProviderState } from '@/lib/contract/models';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { AddressField, FormError, KeyField } from './provider-fields';

interface Props {
  provider: ProviderState;
  type: OfferedType;
}

function keyHint({ key_is_stored, key_variable }: ProviderState, isMoved: boolean): string {
  if (!key_is_stored && !key_variable) return 'It is stored encrypted, and never shown again.';
  return isMoved
    ? 'The present key is not sent to another address. Paste the key for this one.'
    : 'Leave it empty to keep the present key.';
}

function ChangeForm({ provider, type, onSaved }: Props & { onSaved(): void }) {
  const present = provider.base_url === type.own_url ? '' : provider.base_url;
  const [address, setAddress] = useState(present);
  const [key, setKey] = useState('');
  const saving = useChangeProvider(provider.id);
  const { error } = saving;

  function save(event: FormEvent) {
    event.preventDefault();
    saving.mutate({ base_url: address.trim() || null, api_key: key.trim() || undefined }, { onSuccess: onSaved });
  }

  return (
    <form onSubmit={save} className="space-y-4">
      <KeyField value={key} onChange={setKey} error={error} hint={keyHint(provider, address.trim() !== present)} />
      <AddressField value={address} onChange={setAddress} error={error} type={type} />
      <FormError error={error} />
      <div className="flex justify-end">
        <Button type="submit" variant="primary" disabled={saving.isPending}>
          Save
        </Button>
      </div>
    </form>
  );
}

export function ChangeHosted({ provider, type }: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <Dialog
      open={isOpen}
      onOpenChange={setOpen}
      trigger={
        <Button className="mt-1" aria-label={`Change key or address of ${provider.id}`}>
          Change key or address
        </Button>
      }
      title={`Change ${provider.id}`}
      description="Tasks that start from now on use the change."
    >
      <ChangeForm provider={provider} type={type} onSaved={() => setOpen(false)} />
    </Dialog>
  );
}
