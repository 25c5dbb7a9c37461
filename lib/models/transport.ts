// Every request to a provider leaves through here, so this is where `local_only` holds and keys are kept out of errors.
import { text } from 'node:stream/consumers';
import { request as undiciRequest, type Dispatcher } from 'undici';
import { halt, Halt } from '../contract/endings';
import { describeLeak } from '../contract/models';
import type { Privacy } from '../contract/task-options';
import { directAgent } from '../direct-agent';
import { tryParseJson, type Json } from '../text/json';
import { messageOf } from '../text/wording';
import { rootOf, withQueryOf } from './address';
import { beginningOf, bounded } from './body';
import type { Extra } from './chat-completions/request';
import { errorIn } from './error-reply';
import { keyHeaders, withoutKey, type Endpoint } from './keys';
import { modelLocality } from './locality';
import type { Model } from './model';
import { describeProviderError, isDropped, ProviderError } from './provider-error';
import type { ModelFacts } from './provider-types/descriptor';
import { PROVIDER_TYPES } from './provider-types/registry';

type Outgoing = Pick<RequestInit, 'method' | 'headers' | 'body' | 'signal'>;

interface Destination extends Endpoint {
  model: string;
}

/** A task's way to its model. */
export interface Channel extends Omit<Destination, 'key'> {
  /** What a request's path is added to. */
  root: string;
  /** What the server has refused during this run, so that it is not sent again. */
  refused: Set<Extra>;
  /** Adds the key and the query of `base_url`, and resolves only with the body of a success. */
  send(url: string, request?: Outgoing): Promise<AsyncIterable<Uint8Array>>;
}

/** Not `fetch`, which costs several times as much. This follows no redirect. */
async function exchange(endpoint: Endpoint, url: string, { method, headers, body, signal }: Outgoing) {
  const response = await undiciRequest(withQueryOf(endpoint.provider, url), {
    method: (method ?? 'GET') as Dispatcher.HttpMethod,
    headers: { ...Object.fromEntries(new Headers(headers)), ...keyHeaders(endpoint) },
    body: body as string | undefined,
    signal,
    dispatcher: directAgent,
  });
  // Whoever reads the body hears of its errors. One that comes after the reader has left must not end the process.
  response.body.on('error', () => {});
  if (response.statusCode < 300) return bounded(response.body);
  throw errorIn(await beginningOf(response.body), { status: response.statusCode, headers: response.headers });
}

function asProviderError(error: unknown): ProviderError {
  let cause = error as NodeJS.ErrnoException & { statusCode?: number; responseBody?: string };
  while (cause.cause instanceof Error) cause = cause.cause;
  if (cause instanceof ProviderError) return cause;
  // The SDK gives a status to an error that opens a stream.
  const { code, statusCode: status = 0, responseBody } = cause;
  if (status >= 400) return new ProviderError(messageOf(cause), errorIn(responseBody, { status }).facts);
  return new ProviderError(messageOf(cause) || (code ?? ''), { code });
}

/** Any failure as a ProviderError that does not quote the key. An abort and a Halt stay what they are. */
function failure(error: unknown, endpoint: Endpoint, signal: AbortSignal): unknown {
  if (signal.aborted || error instanceof Halt) return error;
  const { message, facts } = asProviderError(error);
  const { api_key_env: keyVariable, isHosted } = endpoint.provider;
  return new ProviderError(withoutKey(message, endpoint), { ...facts, keyVariable, isHosted });
}

/** Asks a provider about itself, or about one model. It has no room for a task's text. Undefined if the reply is no JSON. */
export async function inquire(
  endpoint: Endpoint,
  path: string,
  signal: AbortSignal,
  model?: string,
): Promise<Json | undefined> {
  const about = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ model }) };
  const ask = () => exchange(endpoint, rootOf(endpoint.provider) + path, { ...(model && about), signal });
  try {
    const response = await ask().catch((error) => (isDropped(asProviderError(error)) ? ask() : Promise.reject(error)));
    return tryParseJson(await text(response));
  } catch (error) {
    throw failure(error, endpoint, signal);
  }
}

/** What a provider says of one model, or undefined if its type has no way to ask. */
export async function inspect(endpoint: Endpoint, model: string, signal: AbortSignal): Promise<ModelFacts | undefined> {
  const { inspection } = PROVIDER_TYPES[endpoint.provider.type];
  return inspection?.read(await inquire(endpoint, inspection.path, signal, model));
}

/** The provider is asked before every request, since a name can be given to a cloud model at any time. */
async function requireLocal(destination: Destination, signal: AbortSignal): Promise<void> {
  const { provider, model } = destination;
  const name = `${provider.id}/${model}`;
  const server = PROVIDER_TYPES[provider.type].name;
  const doubt = (cause: string) =>
    halt(
      'privacy_violation',
      `The task is local_only, and ${server} could not describe ${name}, so it may be a cloud model. Nothing was sent. ${cause}`,
    );
  function refuseRemote(facts?: ModelFacts): void {
    const locality = modelLocality(provider, model, facts);
    if (!locality.local) throw halt('privacy_violation', describeLeak(name, locality));
  }

  // A remote provider is not even asked.
  refuseRemote();
  const facts = await inspect(destination, model, signal).catch((error: unknown) => {
    throw error instanceof ProviderError ? doubt(describeProviderError(error)) : error;
  });
  refuseRemote(facts);
  if (facts && !facts.isDescribed) throw doubt(`Check that the provider’s base_url is ${server}’s.`);
}

/** A model that reaches its provider only through a channel that keeps to `privacy`. */
export function connect(destination: Destination, privacy: Privacy): Model {
  const { provider, model } = destination;
  const root = rootOf(provider);
  const refused = new Set<Extra>();
  return {
    async *stream(prompt, signal) {
      async function send(url: string, request?: Outgoing) {
        if (privacy === 'local_only') await requireLocal(destination, signal);
        return exchange(destination, url, { ...request, signal });
      }
      try {
        const speaker = await PROVIDER_TYPES[provider.type].speak({ provider, model, root, refused, send });
        yield* speaker.stream(prompt, signal);
      } catch (error) {
        throw failure(error, destination, signal);
      }
    },
  };
}
