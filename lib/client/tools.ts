import { useQuery } from '@tanstack/react-query';
import type { ServerList } from '../contract/mcp';
import { getJson } from './api';

/** Asking starts the servers, so a page asks only once it needs their tools. */
export const useMcpServers = () =>
  useQuery({
    queryKey: ['tools'],
    queryFn: () => getJson<ServerList>('/api/tools'),
    staleTime: 10_000,
    refetchInterval: ({ state }) => state.data?.servers.some((server) => server.state === 'starting') && 1000,
  });

export const useMcpTools = () => useMcpServers().data?.servers.flatMap(({ tools }) => tools) ?? [];
