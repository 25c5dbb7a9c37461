import { useSearchParams } from 'next/navigation';

type Changes = Record<string, string | number | null>;

/** State that lives in the URL. Changing it asks nothing of the server. */
export function useQueryString() {
  function update(changes: Changes, history: 'replaceState' | 'pushState' = 'replaceState') {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries(changes)) {
      if (value === null || value === '') url.searchParams.delete(name);
      else url.searchParams.set(name, String(value));
    }
    window.history[history](null, '', url);
  }
  return [useSearchParams(), update] as const;
}
