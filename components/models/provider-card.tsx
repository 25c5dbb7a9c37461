import type { ModelList, ProviderState } from '@/lib/contract/models';
import { ContextField } from './context-field';
import { ModelRows } from './model-rows';
import { RemoveProvider } from './remove-provider';
import { LocalityTag, ReachableBadge } from './tags';

export function ProviderCard({ provider, list }: { provider: ProviderState; list: ModelList }) {
  const { id, type, base_url, local, why, added, reachable, problem, warning } = provider;
  const isEmpty = reachable && !list.models.some((model) => model.provider === id);
  return (
    <article aria-label={id} className="card">
      <div className="space-y-1 px-4 py-3">
        <div className="flex flex-wrap items-center gap-2">
          <h3 className="font-medium">{id}</h3>
          <LocalityTag local={local} />
          <ReachableBadge reachable={reachable} />
          {added && <RemoveProvider id={id} />}
        </div>
        <p className="text-[13px] text-muted">
          Type {type}, at {base_url}. {local ? 'Local' : 'Remote'}, because {why}.
        </p>
        {problem && <p className="text-[13px]">{problem}</p>}
        {warning && <p className="text-[13px]">{warning}</p>}
        {isEmpty && (
          <p className="text-[13px]">
            It has no models yet. {type === 'ollama' ? 'Get one with “ollama pull”' : 'Load one'}, then check again.
          </p>
        )}
        {added && type === 'ollama' && <ContextField provider={provider} />}
      </div>
      <ModelRows provider={id} list={list} />
    </article>
  );
}

export function BuiltinCard({ list }: { list: ModelList }) {
  return (
    <article aria-label="builtin" className="card">
      <div className="space-y-1 px-4 py-3">
        <div className="flex items-center gap-2">
          <h3 className="font-medium">builtin</h3>
          <LocalityTag local />
        </div>
        <p className="text-[13px] text-muted">
          No language model. It finds a sum or a file’s name in the message, calls the real tool, and reports what came
          back.
        </p>
      </div>
      <ModelRows provider="builtin" list={list} />
    </article>
  );
}
