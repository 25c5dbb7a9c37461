import { LoaderCircle, Search } from 'lucide-react';
import { useDiscovery } from '@/lib/client/models';
import { Button } from '../ui/button';
import { ErrorText } from '../ui/states';
import { FoundServers } from './found-servers';

/** With no provider yet, this is the page's empty state and its main action. */
export function ModelFinder({ isFirst }: { isFirst: boolean }) {
  const discovery = useDiscovery();
  return (
    <div className="card">
      <div className="flex flex-wrap items-center justify-between gap-3 px-4 py-3">
        <div className="grow basis-72">
          <p className="font-medium">{isFirst ? 'No language model is set up yet' : 'Add a local server'}</p>
          <p className="text-[13px] text-muted">
            {isFirst && 'Install Ollama and get a model that can call tools, as with “ollama pull qwen3:8b”. '}
            Proofrun looks for Ollama, llama.cpp and LM Studio on its own computer, and only when you ask.
          </p>
          {discovery.error && <ErrorText>{discovery.error.message}</ErrorText>}
        </div>
        <Button
          variant={isFirst && !discovery.data?.servers.length ? 'primary' : 'secondary'}
          onClick={() => discovery.mutate()}
        >
          {discovery.isPending ? <LoaderCircle className="animate-spin" /> : <Search />}
          Find local models
        </Button>
      </div>
      <div aria-live="polite">{discovery.data && <FoundServers {...discovery.data} />}</div>
    </div>
  );
}
