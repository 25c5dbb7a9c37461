import { keepPreviousData, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import type { TaskEvent } from '../contract/events';
import type { Stats, TaskPage, TaskQuery, Thread } from '../contract/history';
import { hasEnded, type Task } from '../contract/task';
import { getJson, postJson, remove } from './api';
import { readEvents } from './event-stream';
import { taskKey } from './live-task';

export const REFRESH_MS = { busy: 1500, idle: 10_000 };

export const useTaskList = (query: Partial<Record<keyof TaskQuery, string | number | null>>) =>
  useQuery({
    queryKey: ['tasks', query],
    queryFn: () => getJson<TaskPage>('/api/tasks', query),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) =>
      state.data?.tasks.some(({ status }) => !hasEnded(status)) ? REFRESH_MS.busy : REFRESH_MS.idle,
  });

export const useStats = () =>
  useQuery({ queryKey: ['stats'], queryFn: () => getJson<Stats>('/api/stats'), refetchInterval: REFRESH_MS.idle });

export const useThread = (id: string) =>
  useQuery({ queryKey: ['thread', id], queryFn: () => getJson<Thread>(`/api/tasks/${id}/thread`) });

/** The stored events up to `lastSeq`. */
export const useEvents = (id: string, lastSeq: number) =>
  useQuery({
    queryKey: ['events', id, lastSeq],
    placeholderData: keepPreviousData,
    gcTime: 0,
    async queryFn({ signal }) {
      const events: TaskEvent[] = [];
      const done = new AbortController();
      await readEvents(id, {
        afterSeq: 0,
        signal: AbortSignal.any([signal, done.signal]),
        onEvent: (event) => 'seq' in event && events.push(event) >= lastSeq && done.abort(),
      }).catch((error: unknown) => (done.signal.aborted ? undefined : Promise.reject(error)));
      return events;
    },
  });

export const useSubmitTask = () =>
  useMutation({
    mutationFn: ({ request, key }: { request: unknown; key: string }) =>
      postJson<Task>('/api/tasks', request, { 'idempotency-key': key }),
  });

export const useCancelTask = (id: string) =>
  useMutation({ mutationFn: () => postJson<Task>(`/api/tasks/${id}/cancel`) });

export function useDeleteTask(id: string) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: () => remove(`/api/tasks/${id}`),
    onSuccess() {
      client.removeQueries({ queryKey: ['tasks'] });
      return client.invalidateQueries({ queryKey: taskKey(id), refetchType: 'none' });
    },
  });
}
