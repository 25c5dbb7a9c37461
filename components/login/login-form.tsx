'use client';

import { useActionState } from 'react';
import { request } from '@/lib/client/api';
import { messageOf } from '@/lib/text/wording';
import { Wordmark } from '../shell/wordmark';
import { Button } from '../ui/button';
import { ErrorText } from '../ui/states';

async function logIn(_: string | null, form: FormData): Promise<string | null> {
  try {
    const body = JSON.stringify({ token: String(form.get('token')).trim() });
    await request('/api/session', { method: 'POST', body, headers: { 'content-type': 'application/json' } });
  } catch (error) {
    return messageOf(error);
  }
  const next = new URL(new URLSearchParams(location.search).get('next') ?? '/', location.origin);
  location.assign(next.origin === location.origin ? next : new URL(location.origin));
  return null;
}

export function LoginForm() {
  const [error, submit, isPending] = useActionState(logIn, null);
  return (
    <main className="mx-auto max-w-sm space-y-6 px-4 py-24">
      <Wordmark />
      <form action={submit} className="card grid gap-3 p-5">
        <h1 className="text-base font-semibold">Log in</h1>
        <label className="grid gap-1">
          <span className="text-[13px] text-muted">Token</span>
          <input
            name="token"
            type="password"
            required
            autoFocus
            autoComplete="current-password"
            aria-invalid={error ? true : undefined}
            className="control"
          />
        </label>
        {error && <ErrorText>{error}</ErrorText>}
        <Button type="submit" variant="primary" disabled={isPending}>
          Log in
        </Button>
        <p className="text-[13px] text-muted">Whoever runs this server set it as PROOFRUN_TOKEN.</p>
      </form>
    </main>
  );
}
