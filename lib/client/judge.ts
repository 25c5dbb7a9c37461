import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import type { JudgeStatus } from '../contract/judges';
import { getJson, postJson, remove } from './api';

const queryKey = ['judge'];
const DOWNLOAD = '/api/judge/download';

/** Until the judge is there, the command or another tab may begin to fetch it. */
const POLL_MS: Partial<Record<JudgeStatus['state'], number>> = { downloading: 500, missing: 5000, damaged: 5000 };

export const useJudge = () =>
  useQuery({
    queryKey,
    queryFn: () => getJson<JudgeStatus>('/api/judge'),
    refetchInterval: ({ state: { data } }) => data && POLL_MS[data.state],
  });

/** It stays pending until the status shows the change. */
function useChange(mutationFn: () => Promise<unknown>) {
  const client = useQueryClient();
  return useMutation({ mutationFn, onSettled: () => client.invalidateQueries({ queryKey }) });
}

export const useStartDownload = () => useChange(() => postJson(DOWNLOAD));

export const useCancelDownload = () => useChange(() => remove(DOWNLOAD));
