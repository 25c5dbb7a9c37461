import { useId } from 'react';
import { useChangeProvider } from '@/lib/client/models';
import type { ProviderState } from '@/lib/contract/models';
import { counted } from '@/lib/text/wording';
import { ErrorText } from '../ui/states';

const SIZES = [4096, 8192, 16_384, 32_768, 65_536, 131_072];

export function ContextField({ provider }: { provider: ProviderState }) {
  const id = useId();
  const setContext = useChangeProvider(provider.id);
  const tokens = setContext.isPending ? setContext.variables.context_tokens : provider.context_tokens;
  const sizes = tokens && !SIZES.includes(tokens) ? [tokens, ...SIZES] : SIZES;
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1 pt-1 text-[13px] text-muted">
      <label htmlFor={id}>Context</label>
      <select
        id={id}
        value={tokens ?? ''}
        onChange={(event) => setContext.mutate({ context_tokens: Number(event.target.value) || null })}
        className="control text-ink"
      >
        <option value="">As set in Ollama</option>
        {sizes.map((size) => (
          <option key={size} value={size}>
            {counted(size, 'token')}
          </option>
        ))}
      </select>
      <span>A larger one holds longer files, and needs more memory.</span>
      {setContext.error && <ErrorText>{setContext.error.message}</ErrorText>}
    </div>
  );
}
