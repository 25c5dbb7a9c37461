import { useState } from 'react';
import { useSignIn, useSignOut } from '@/lib/client/tools';
import { SIGNED_IN_PATH } from '@/lib/contract/mcp-setup';
import { Button } from '../ui/button';
import { Confirm, Dialog } from '../ui/dialog';
import { Verbatim } from '../ui/layout';
import { ErrorText } from '../ui/states';
import { issueAt, SetupField, SetupForm } from './setup-form';

function ClientForm({ name }: { name: string }) {
  const signIn = useSignIn(name);
  return (
    <SetupForm
      action="Continue"
      sending={signIn}
      onSubmit={(valueOf) =>
        signIn.mutateAsync({ client_id: valueOf('client_id'), client_secret: valueOf('client_secret') })
      }
    >
      <Verbatim label="Redirect address">{location.origin + SIGNED_IN_PATH}</Verbatim>
      <SetupField name="client_id" label="Client ID" required error={signIn.error} />
      <SetupField
        name="client_secret"
        label="Client secret (optional)"
        type="password"
        autoComplete="new-password"
        hint="Stored encrypted, and never shown again."
        error={signIn.error}
      />
    </SetupForm>
  );
}

export function SignIn({ name, isNeeded }: { name: string; isNeeded: boolean }) {
  const signIn = useSignIn(name);
  const [asksForClient, setAsksForClient] = useState(false);
  const clientIssue = issueAt(signIn.error, 'client_id');
  const begin = () => signIn.mutate({}, { onError: (error) => setAsksForClient(Boolean(issueAt(error, 'client_id'))) });
  return (
    <>
      <Button variant={isNeeded ? 'primary' : 'quiet'} disabled={signIn.isPending} onClick={begin}>
        Sign in
      </Button>
      <Dialog
        open={asksForClient}
        onOpenChange={setAsksForClient}
        trigger={(isNeeded || signIn.error) && <Button variant="quiet">Use a client ID</Button>}
        title={`Sign in to ${name} with a client ID`}
        description="Register Proofrun as an OAuth app in the service’s settings, with this redirect address. The service then gives you a client ID."
      >
        <ClientForm name={name} />
      </Dialog>
      {signIn.error && (
        <div className="order-last basis-full">
          <ErrorText>{clientIssue ?? signIn.error.message}</ErrorText>
        </div>
      )}
    </>
  );
}

export function SignOut({ name }: { name: string }) {
  const signOut = useSignOut(name);
  return (
    <Confirm
      trigger={<Button variant="quiet">Sign out</Button>}
      title={`Sign out of ${name}?`}
      description="Tasks lose this access at once, also those that are running."
      action="End the sign-in"
      onConfirm={() => signOut.mutateAsync()}
    />
  );
}
