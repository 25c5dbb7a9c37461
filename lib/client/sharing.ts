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

export function useShares(taskId: string) {
  const client = useQueryClient();
  const [queryKey, path] = [['shares', taskId], `/api/tasks/${taskId}/shares`];
  const onSettled = () => client.invalidateQueries({ queryKey });
  return {
    list: useQuery({ queryKey, queryFn: () => getJson<ShareList>(path) }),
    create: useMutation({ mutationFn: (request: ShareRequest) => postJson<NewShare>(path, request), onSettled }),
    revoke: useMutation({ mutationFn: (id: string) => remove(`/api/shares/${id}`), onSettled }),
  };
}
