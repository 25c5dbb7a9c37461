'use client';

import { KeyRound, TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import { useEffect, useRef, useState } from 'react';
import { finishSignIn } from '@/lib/client/tools';
import { buttonStyle } from '../ui/button';
import { Notice } from '../ui/states';

/** Hands the service's answer to the server. It works once, so this page takes itself out of the history. */
export function SignInEnd() {
  const [error, setError] = useState<Error | null>(null);
  const isSent = useRef(false);
  useEffect(() => {
    if (isSent.current) return;
    isSent.current = true;
    const answer = Object.fromEntries(new URLSearchParams(location.search));
    finishSignIn(answer).then(({ name }) => location.replace(`/models#mcp-${name}`), setError);
  }, []);

  if (!error) return <Notice icon={KeyRound} heading="h1" title="Signing in" advice="This takes a moment." />;
  return (
    <Notice icon={TriangleAlert} heading="h1" title="Not signed in" advice={error.message}>
      <Link href="/models" replace className={buttonStyle()}>
        Back to Models
      </Link>
    </Notice>
  );
}
