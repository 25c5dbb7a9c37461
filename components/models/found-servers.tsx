import { Check } from 'lucide-react';
import { useAddProvider, useModels } from '@/lib/client/models';
import type { Discovery, FoundServer } from '@/lib/contract/models';
import { counted, listed } from '@/lib/text/wording';
import { Button } from '../ui/button';
import { ErrorText } from '../ui/states';

function FoundRow({ server }: { server: FoundServer }) {
  const { name, port, models } = server;
  const adding = useAddProvider();
  // The list, not the search, knows of what was added or removed since.
  const provider = useModels().data?.providers.find(({ id }) => id === (adding.data?.id ?? server.provider));
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-3">
      <div className="flex-1">
        <p className="font-medium">
          {name} on port {port}
        </p>
        <p className="text-[13px] text-muted">
          {models.length ? `${counted(models.length, 'model')}: ${listed(models, 3)}` : 'No models yet'}
        </p>
      </div>
      {provider ? (
        <span className="flex items-center gap-1.5 text-muted">
          <Check />
          Set up as {provider.id}
        </span>
      ) : (
        <Button
          variant="primary"
          aria-label={`Add ${name} on port ${port}`}
          disabled={adding.isPending}
          onClick={() => adding.mutate(port)}
        >
          Add
        </Button>
      )}
      {adding.error && (
        <div className="w-full">
          <ErrorText>{adding.error.message}</ErrorText>
        </div>
      )}
    </li>
  );
}

export function FoundServers({ ports, servers }: Discovery) {
  if (servers.length) {
    return (
      <ul className="divide-y border-t">
        {servers.map((server) => (
          <FoundRow key={server.port} server={server} />
        ))}
      </ul>
    );
  }
  return (
    <p className="border-t px-4 py-3 text-[13px]">
      {ports.length
        ? `No model server answers on ${ports.length > 1 ? 'ports' : 'port'} ${listed(ports.map(String))}. Start Ollama, llama.cpp or LM Studio’s server, then look again.`
        : 'The configuration’s discovery_ports is empty, so there is nowhere to look.'}
    </p>
  );
}
