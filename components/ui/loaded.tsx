import type { UseQueryResult } from '@tanstack/react-query';
import { CloudAlert, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { isNotFound } from '@/lib/client/api';
import { Button } from './button';
import { Loading, Notice } from './states';

interface Props<T> {
  query: UseQueryResult<T>;
  what: string;
  children(data: T): ReactNode;
}

/** A query's loading and error states. Data that was loaded stays while the server is away, but not once it is deleted. */
export function Loaded<T>({ query, what, children }: Props<T>) {
  if (isNotFound(query.error))
    return <Notice icon={SearchX} title={`Could not find ${what}`} advice={query.error!.message} />;
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Loading what={what} />;
  return (
    <Notice icon={CloudAlert} title={`Could not load ${what}`} advice={query.error.message}>
      <Button onClick={() => query.refetch()}>Try again</Button>
    </Notice>
  );
}
