import { useAddHosted } from '@/lib/client/models';
import type { OfferedType } from '@/lib/contract/models';
import { listed } from '@/lib/text/wording';
import { Button } from '../ui/button';
import { ErrorText } from '../ui/states';
import { AddHosted } from './add-hosted';

function KeyOffer({ type, name, own_url, key_variable }: OfferedType) {
  const adding = useAddHosted();
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-3">
      <div className="grow basis-72">
        <p className="font-medium">{key_variable} is set</p>
        <p className="text-[13px] text-muted">The key stays in the environment, and is sent only to {own_url}.</p>
        {adding.error && <ErrorText>{adding.error.message}</ErrorText>}
      </div>
      <Button
        variant="primary"
        disabled={adding.isPending}
        onClick={() => adding.add({ type, key_from_environment: true })}
      >
        Add {name}
      </Button>
    </li>
  );
}

export function HostedOffers({ types }: { types: OfferedType[] }) {
  const services = types.filter(({ needs_key }) => needs_key).map(({ name }) => name);
  const offers = types.filter(({ key_variable }) => key_variable);
  return (
    <div className="card">
      <div className="flex flex-wrap items-center justify-between gap-3 px-4 py-3">
        <div className="grow basis-72">
          <p className="font-medium">Use a hosted model</p>
          <p className="text-[13px] text-muted">
            Paste a key for {listed([...services, 'others'], services.length + 1)}.
          </p>
        </div>
        <AddHosted types={types} />
      </div>
      {offers.length > 0 && (
        <ul className="divide-y border-t">
          {offers.map((offer) => (
            <KeyOffer key={offer.type} {...offer} />
          ))}
        </ul>
      )}
    </div>
  );
}
