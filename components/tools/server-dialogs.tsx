import { Plus } from 'lucide-react';
import { useState } from 'react';
import { useAddServer, useChangeServer, useRemoveServer } from '@/lib/client/tools';
import type { ListedServer } from '@/lib/contract/mcp';
import { Button } from '../ui/button';
import { Confirm, Dialog } from '../ui/dialog';
import { SetupField, SetupForm } from './setup-form';

const ADDRESS = { name: 'url', label: 'Address', required: true, inputMode: 'url' } as const;
// A browser fills any other password field with the token that it saved at the login.
const KEY = { name: 'key', type: 'password', autoComplete: 'new-password' };

function AddForm({ onDone }: { onDone(): void }) {
  const adding = useAddServer();
  const { error } = adding;
  return (
    <SetupForm
      action="Add"
      sending={adding}
      onSubmit={(valueOf) =>
        adding.mutateAsync(
          { name: valueOf('name') ?? '', url: valueOf('url') ?? '', key: valueOf('key') },
          { onSuccess: onDone },
        )
      }
    >
      <SetupField
        name="name"
        label="Name"
        required
        error={error}
        placeholder="crm"
        hint="Its tools are named after it, as in crm__find_contact."
      />
      <SetupField {...ADDRESS} error={error} placeholder="https://crm.example/mcp" />
      <SetupField
        {...KEY}
        label="Key (optional)"
        error={error}
        hint="Stored encrypted, and never shown again. Leave it empty if the server has a sign-in."
      />
    </SetupForm>
  );
}

export function AddServer() {
  const [isOpen, setOpen] = useState(false);
  return (
    <Dialog
      open={isOpen}
      onOpenChange={setOpen}
      trigger={
        <Button className="text-ink">
          <Plus />
          Add a server
        </Button>
      }
      title="Add an MCP server"
      description="For a server on HTTP. One that is started by a command goes in proofrun.config.json."
    >
      <AddForm onDone={() => setOpen(false)} />
    </Dialog>
  );
}

interface AddedProps {
  name: string;
  added: NonNullable<ListedServer['added']>;
}

function ChangeForm({ name, added, onDone }: AddedProps & { onDone(): void }) {
  const changing = useChangeServer(name);
  const { error } = changing;
  return (
    <SetupForm
      action="Save"
      sending={changing}
      onSubmit={(valueOf) => {
        const key = valueOf('key') ?? (valueOf('removes_key') ? null : undefined);
        return changing.mutateAsync({ url: valueOf('url') ?? '', key }, { onSuccess: onDone });
      }}
    >
      <SetupField {...ADDRESS} error={error} defaultValue={added.url} />
      <SetupField
        {...KEY}
        label="New key (optional)"
        error={error}
        hint={added.has_key ? 'Leave it empty to keep the stored key.' : 'Stored encrypted, and never shown again.'}
      />
      {added.has_key && (
        <label className="flex items-center gap-2 text-[13px]">
          <input type="checkbox" name="removes_key" />
          Remove the stored key
        </label>
      )}
    </SetupForm>
  );
}

export function ChangeServer({ name, added }: AddedProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <Dialog
      open={isOpen}
      onOpenChange={setOpen}
      trigger={<Button variant="quiet">Change</Button>}
      title={`Change ${name}`}
      description="A new address drops the stored key and the sign-in, which were given for the old one."
    >
      <ChangeForm name={name} added={added} onDone={() => setOpen(false)} />
    </Dialog>
  );
}

export function RemoveServer({ name }: { name: string }) {
  const removal = useRemoveServer(name);
  return (
    <Confirm
      trigger={<Button variant="quiet">Remove</Button>}
      title={`Remove ${name}?`}
      description="Its key and sign-in are deleted, and tasks can no longer use its tools. Earlier tasks keep their evidence."
      action="Remove the server"
      onConfirm={() => removal.mutateAsync()}
    />
  );
}
