import { useInfiniteQuery, useQuery, useQueryClient } from '@tanstack/react-query';
import type { ReadOutput } from '../contract/evidence';
import type { SourceList } from '../contract/sources';
import { getJson, remove, request } from './api';

const urlOf = (path: string) => `/api/sources/${path.split('/').map(encodeURIComponent).join('/')}`;

export const useSources = () =>
  useQuery({ queryKey: ['sources'], queryFn: () => getJson<SourceList>('/api/sources'), staleTime: 5000 });

export const useSourceText = (path: string) =>
  useInfiniteQuery({
    queryKey: ['sources', path],
    queryFn: ({ pageParam }) => getJson<ReadOutput>(urlOf(path), { offset: pageParam }),
    initialPageParam: 0,
    getNextPageParam: ({ range, total }) => (range.end < total ? range.end : null),
  });

export function useSourceChanges() {
  const client = useQueryClient();
  const refresh = () => client.invalidateQueries({ queryKey: ['sources'] });
  return {
    upload: (file: File, overwrite: boolean) =>
      request(`${urlOf(file.name)}?overwrite=${overwrite}`, { method: 'PUT', body: file }).then(refresh),
    remove: (path: string) => remove(urlOf(path)).then(refresh),
  };
}
