import { Check, ShieldAlert, ShieldCheck, ShieldQuestion } from 'lucide-react';
import { useMemo } from 'react';
import { predicateSchema, type Header } from '@/lib/contract/receipt';
import { STATUS_WORDS } from '@/lib/contract/words';
import type { CheckResult } from '@/lib/receipts/check';
import { Fingerprint, utcTime } from '../proof/about';
import { Proof } from '../proof/proof-page';
import { Fold } from '../ui/fold';
import { Facts } from '../ui/layout';
import { PassIcon, StatusBadge } from '../verdict/badges';
import { Banner } from '../verdict/banner';

/** `result` is a sentence when the file cannot be relied on at all. */
export function CheckReport({ result }: { result: CheckResult | string }) {
  if (typeof result === 'string')
    return (
      <Banner icon={ShieldAlert} tone="fail" headline="This cannot be relied on">
        {result}
      </Banner>
    );
  const { header, fingerprint, steps, isAuthentic } = result;
  const records = `The result that it records: ${STATUS_WORDS[header.status].toLowerCase()}.`;
  return (
    <div className="space-y-3">
      {isAuthentic ? (
        <Banner icon={ShieldCheck} tone="neutral" headline="The receipt is authentic">
          {records}
        </Banner>
      ) : steps.some(({ passed }) => passed === false) ? (
        <Banner icon={ShieldAlert} tone="fail" headline="The verdicts do not reproduce">
          Do not rely on the result that it records.
        </Banner>
      ) : (
        <Banner icon={ShieldQuestion} tone="caution" headline="The signer is not confirmed">
          {records} Give the sender’s key or fingerprint below to confirm it.
        </Banner>
      )}
      <div className="card divide-y">
        {steps.map(({ label, passed, says }) => (
          <p key={label} className="flex items-start gap-2.5 px-4 py-3">
            {/* Not green: a sound receipt may well record a failure. */}
            {passed ? (
              <Check role="img" aria-label="Passed" className="mt-0.5" />
            ) : (
              <PassIcon passed={passed} className="mt-0.5" />
            )}
            <span>
              <span className="block font-medium">{label}</span> <span className="text-muted">{says}</span>
            </span>
          </p>
        ))}
        <Facts
          className="items-center p-4"
          facts={[
            [
              'Recorded result',
              isAuthentic ? <StatusBadge key="status" status={header.status} /> : STATUS_WORDS[header.status],
            ],
            ['Ended', utcTime(header.finished_at)],
            ['Model', header.model],
            ['Task', header.task_id],
            ['Key fingerprint', <Fingerprint key="key" value={fingerprint} />],
          ]}
        />
      </div>
    </div>
  );
}

/** A receipt is not readable by itself, and its reader must see that it is about the answer that they were given. */
export function SignedRecord({ header }: { header: Header }) {
  const predicate = useMemo(() => predicateSchema.safeParse(header).data, [header]);
  if (!predicate) return null;
  return (
    <div className="card">
      <Fold title="What was signed" note="Compare it with what you were told">
        {() => <Proof predicate={predicate} />}
      </Fold>
    </div>
  );
}
