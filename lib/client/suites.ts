import { keepPreviousData, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import type { CasePage, Comparison, Suite, SuitePage } from '../contract/suites';
import { getJson, postJson, remove } from './api';
import { getTaskToRepeat, REFRESH_MS } from './tasks';

const isRunning = ({ status }: Suite) => status === 'running';
const whileRunning = (suite: Suite | undefined) => (suite && isRunning(suite) ? REFRESH_MS.busy : false);

export const useSuiteList = (query: { cursor?: string | null; limit?: number }) =>
  useQuery({
    queryKey: ['suites', query],
    queryFn: () => getJson<SuitePage>('/api/suites', query),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.suites.some(isRunning) ? REFRESH_MS.busy : REFRESH_MS.idle),
  });

export const useSuite = (id: string) =>
  useQuery({
    queryKey: ['suite', id],
    queryFn: () => getJson<Suite>(`/api/suites/${id}`),
    refetchInterval: ({ state }) => whileRunning(state.data),
  });

/** The key changes when the suite ends, so that its last runs are fetched although the polling has stopped. */
export const useCases = (suite: Suite, query: { cursor: string | null; limit: number }) =>
  useQuery({
    queryKey: ['cases', suite.id, suite.status, isRunning(suite) || suite.finished, query],
    queryFn: () => getJson<CasePage>(`/api/suites/${suite.id}/cases`, query),
    placeholderData: keepPreviousData,
    refetchInterval: whileRunning(suite),
  });

export const useComparison = (id: string, baseline: string) =>
  useQuery({
    queryKey: ['comparison', id, baseline],
    queryFn: () => getJson<Comparison>(`/api/suites/${id}/comparison`, { baseline }),
  });

export const usePickedTasks = (ids: string[]) =>
  useQuery({
    queryKey: ['picked', ids],
    queryFn: () => Promise.all(ids.map(getTaskToRepeat)),
    staleTime: Infinity,
    gcTime: 0,
  });

export const useStartSuite = () =>
  useMutation({
    mutationFn: ({ request, key }: { request: unknown; key: string }) =>
      postJson<Suite>('/api/suites', request, { 'idempotency-key': key }),
  });

export function useCancelSuite(id: string) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: () => postJson<Suite>(`/api/suites/${id}/cancel`),
    onSuccess: () => client.invalidateQueries({ queryKey: ['suite', id] }),
  });
}

export function useDeleteSuite(id: string) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: () => remove(`/api/suites/${id}`),
    // Its runs go with it, and many queries may hold those.
    onSuccess: () => client.removeQueries(),
  });
}
