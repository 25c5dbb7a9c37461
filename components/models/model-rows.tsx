import { useState } from 'react';
import type { ModelList } from '@/lib/contract/models';
import { grouped } from '@/lib/text/wording';
import { Button } from '../ui/button';
import { ModelRow } from './model-row';

const SHOWN_AT_FIRST = 8;

export function ModelRows({ provider: providerId, list }: { provider: string; list: ModelList }) {
  const [showsAll, setShowsAll] = useState(false);
  const [search, setSearch] = useState('');
  const provider = list.providers.find(({ id }) => id === providerId);
  const prefix = `${providerId}/`;
  const offered = new Map(list.models.filter(({ id }) => id.startsWith(prefix)).map((model) => [model.id, model]));

  const ids = new Set(offered.keys());
  if (list.default_model.startsWith(prefix)) ids.add(list.default_model);
  const words = search.toLowerCase().match(/\S+/g) ?? [];
  const matching = [...ids].filter((id) => words.every((word) => id.slice(prefix.length).toLowerCase().includes(word)));
  const shown = matching.filter((id, index) => showsAll || index < SHOWN_AT_FIRST || id === list.default_model);
  const hidesSome = shown.length < matching.length;

  // A name can be used whether or not the provider lists it, and one that is typed in full is never hidden.
  const typed = prefix + search.trim();
  if (words.length === 1 && !shown.includes(typed)) shown.push(typed);

  const isSearchable = provider && (provider.hosted || offered.size === 0 || offered.size > SHOWN_AT_FIRST);
  return (
    <>
      {isSearchable && (
        <div className="px-4 pb-3">
          <input
            type="search"
            aria-label={`Model of ${providerId}`}
            placeholder={offered.size ? 'Search, or type a model’s name' : 'Type a model’s name'}
            autoCapitalize="off"
            spellCheck={false}
            maxLength={200}
            value={search}
            onChange={(event) => setSearch(event.target.value)}
            className="control w-full max-w-sm"
          />
        </div>
      )}
      <ul className="divide-y border-t empty:hidden">
        {shown.map((id) => (
          <ModelRow key={id} id={id} offered={offered.get(id)} provider={provider} list={list} />
        ))}
        {words.length > 1 && !shown.length && <li className="px-4 py-2 text-muted">No model has all those words.</li>}
        {hidesSome && (
          <li className="px-2 py-1">
            <Button variant="quiet" onClick={() => setShowsAll(true)}>
              Show all {grouped(matching.length)}
            </Button>
          </li>
        )}
      </ul>
    </>
  );
}
