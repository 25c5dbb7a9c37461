import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import type { Detail, Envelope, Predicate } from '../contract/receipt';
import type { NewShare, ShareList, ShareRequest } from '../contract/shares';
import { fromBase64 } from '../receipts/bytes';
import { getJson, postJson, remove } from './api';

/** Read out of the receipt itself, so it is exactly what a link or a report would expose. */
export const usePredicate = (taskId: string, detail: Detail) =>
  useQuery({
    queryKey: ['predicate', taskId, detail],
    async queryFn() {
      const { payload } = await getJson<Envelope>(`/api/tasks/${taskId}/receipt`, { detail });
      return JSON.parse(new TextDecoder().decode(fromBase64(payload)!)).predicate as Predicate;
    },
  });

const sharesKey = (taskId: string) => ['shares', taskId];

export const useShares = (taskId: string) =>
  useQuery({ queryKey: sharesKey(taskId), queryFn: () => getJson<ShareList>(`/api/tasks/${taskId}/shares`) });

/** The list is fetched again after each change, which does not wait for it. */
function useShareChange<Input, Result>(taskId: string, mutationFn: (input: Input) => Promise<Result>) {
  const client = useQueryClient();
  return useMutation({ mutationFn, onSettled: () => void client.invalidateQueries({ queryKey: sharesKey(taskId) }) });
}

export const useCreateShare = (taskId: string) =>
  useShareChange(taskId, (request: ShareRequest) => postJson<NewShare>(`/api/tasks/${taskId}/shares`, request));

export const useRevokeShare = (taskId: string) => useShareChange(taskId, (id: string) => remove(`/api/shares/${id}`));
