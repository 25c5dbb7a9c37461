import { Check } from 'lucide-react';
import { useState } from 'react';
import { useSetDefault } from '@/lib/client/models';
import type { ModelList, OfferedModel } from '@/lib/contract/models';
import { grouped } from '@/lib/text/wording';
import { Button } from '../ui/button';
import { ErrorText } from '../ui/states';
import { LocalityTag } from './tags';

const SHOWN_AT_FIRST = 8;

function ModelRow({ model, list }: { model: OfferedModel; list: ModelList }) {
  const setDefault = useSetDefault();
  const isDefault = model.id === list.default_model;
  const differsFromProvider = list.providers.some(({ id, local }) => id === model.provider && local !== model.local);
  return (
    <li className="flex min-h-10 flex-wrap items-center gap-x-2 px-4 py-1">
      <span className="font-mono text-[13px]">{model.id}</span>
      {differsFromProvider && (
        <>
          <LocalityTag local={model.local} />
          <span className="text-xs text-muted">because {model.why}</span>
        </>
      )}
      {isDefault && (
        <span className="ml-auto flex items-center gap-1.5 font-medium">
          <Check />
          Default
        </span>
      )}
      {!isDefault && !list.default_is_configured && (
        <Button
          variant="quiet"
          className="-mr-2 ml-auto"
          aria-label={`Make default: ${model.id}`}
          disabled={setDefault.isPending}
          onClick={() => setDefault.mutate(model.id)}
        >
          Make default
        </Button>
      )}
      {setDefault.error && <ErrorText>{setDefault.error.message}</ErrorText>}
    </li>
  );
}

export function ModelRows({ provider, list }: { provider: string; list: ModelList }) {
  const [showsAll, setShowsAll] = useState(false);
  const models = list.models.filter((model) => model.provider === provider);
  const shown = models.filter(({ id }, index) => showsAll || index < SHOWN_AT_FIRST || id === list.default_model);
  if (!models.length) return null;
  return (
    <ul className="divide-y border-t">
      {shown.map((model) => (
        <ModelRow key={model.id} model={model} list={list} />
      ))}
      {shown.length < models.length && (
        <li className="px-2 py-1">
          <Button variant="quiet" onClick={() => setShowsAll(true)}>
            Show all {grouped(models.length)}
          </Button>
        </li>
      )}
    </ul>
  );
}
