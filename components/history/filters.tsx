import { Search } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { STATUSES } from '@/lib/contract/task';
import { STATUS_WORDS } from '@/lib/contract/words';
import { useQueryString } from '../ui/use-query-string';

export function Filters({ models }: { models: string[] }) {
  const [query, update] = useQueryString();
  const filter = (name: string) => (event: { target: { value: string } }) =>
    update({ [name]: event.target.value, cursor: null });
  const model = query.get('model') ?? '';
  const words = query.get('q') ?? '';
  const search = useRef<HTMLInputElement>(null);
  // The URL lags behind typing, so the field follows it only when something else changed it.
  useEffect(() => {
    if (document.activeElement !== search.current) search.current!.value = words;
  }, [words]);
  return (
    <div role="search" className="flex flex-wrap gap-2">
      <span className="relative grow basis-64">
        <Search className="pointer-events-none absolute top-2 left-2.5 text-muted" />
        <input
          type="search"
          aria-label="Search"
          placeholder="Search messages and answers"
          maxLength={200}
          ref={search}
          defaultValue={words}
          onChange={filter('q')}
          className="control w-full pl-8"
        />
      </span>
      <select
        aria-label="Status"
        value={query.get('status') ?? ''}
        onChange={filter('status')}
        className="control grow sm:grow-0"
      >
        <option value="">Any status</option>
        {STATUSES.map((status) => (
          <option key={status} value={status}>
            {STATUS_WORDS[status]}
          </option>
        ))}
      </select>
      <select aria-label="Model" value={model} onChange={filter('model')} className="control w-40 grow sm:grow-0">
        <option value="">Any model</option>
        {[...new Set([...models, model])]
          .filter(Boolean)
          .sort()
          .map((name) => (
            <option key={name}>{name}</option>
          ))}
      </select>
    </div>
  );
}
