import type { ModelOptions } from '../contract/task-options';
import { shorten } from '../text/wording';

export interface Facts {
  /** The HTTP status, when the provider answered with one that is an error. */
  status?: number;
  /** The codes and types that the error carries, such as `insufficient_quota`. */
  labels?: string[];
  /** The field of the request that it blames. */
  parameter?: string;
  retryAfterMs?: number;
  /** Node's code for a connection that failed. */
  code?: string;
  /** The environment variable whose key was sent. */
  keyVariable?: string;
  /** The provider’s address and key were given on the Models page, not in the configuration. */
  isHosted?: boolean;
}

/** A provider refused a request or broke off. The message is its own. */
export class ProviderError extends Error {
  constructor(
    message: string,
    readonly facts: Facts = {},
  ) {
    super(message.trim());
  }
}

const OVERFLOW =
  /context (?:length|size|window|limit)|maximum context|prompt is too long|input is too long|too many (?:input )?tokens|exceeds the maximum number of tokens|max_model_len/i;
const NO_TOOLS =
  /(?:not|n't) support (?:tools|tool|function)|tools? (?:use |calling |choice )?(?:is|are) not supported|tools param requires|tool choice requires|support tool use/i;

const OVERFLOW_LABEL = /context_(?:length|window|size)_exceeded|exceed_context_size|model_max_prompt_tokens/i;
// Not "exceeded your current quota", which Google also says of a limit by the minute.
const NO_BALANCE =
  /insufficient[_ ](?:quota|balance|credits|funds)|credit balance|billing_(?:hard_limit|not_active|error)|exceeded_current_quota|out of credits/i;
const WANTS_RESPONSES = /v1\/responses|responses api/i;

const hasLabel = ({ facts: { labels = [] } }: ProviderError, pattern: RegExp) =>
  labels.some((one) => pattern.test(one));

export const isContextOverflow = (error: ProviderError): boolean =>
  hasLabel(error, OVERFLOW_LABEL) || (error.facts.status !== 429 && OVERFLOW.test(error.message));

const isOutOfBalance = (error: ProviderError) =>
  error.facts.status === 402 || hasLabel(error, NO_BALANCE) || NO_BALANCE.test(error.message);

/** Google answers a wrong key with 400. */
const isKeyRefused = (error: ProviderError) =>
  error.facts.status === 401 || error.facts.status === 403 || hasLabel(error, /^API_KEY_INVALID$/);

export const isToolsUnsupported = ({ message }: ProviderError): boolean =>
  NO_TOOLS.test(message) && !WANTS_RESPONSES.test(message);

/** A kept-alive connection that the server had just closed is worth another try; a refused one is not. */
export const isDropped = ({ facts: { code } }: ProviderError): boolean =>
  code === 'ECONNRESET' || code === 'UND_ERR_SOCKET';

export function isTransient(error: ProviderError): boolean {
  const { status = 0 } = error.facts;
  if (isContextOverflow(error) || isToolsUnsupported(error) || isOutOfBalance(error)) return false;
  return status === 408 || status === 429 || status >= 500 || isDropped(error);
}

/** What providers call each option. */
const OPTION_NAMES: Record<keyof ModelOptions, RegExp> = {
  temperature: /temperature/i,
  top_p: /top_?p\b/i,
  seed: /seed\b/i,
  reasoning_effort:
    /effort|thinking[_ ]?(?:level|budget|config|\.type)|adaptive thinking|support thinking|think value/i,
};

function refusedOptions({ message, facts }: ProviderError, options: ModelOptions): string[] {
  if (facts.status !== 400 && facts.status !== 422) return [];
  return Object.entries(OPTION_NAMES)
    .filter(([name, pattern]) => name in options && pattern.test(`${message} ${facts.parameter ?? ''}`))
    .map(([name]) => `model_options.${name}`);
}

/** What the user knows a provider’s address as. */
export const addressField = (isHosted?: boolean): string => (isHosted ? 'the address on the Models page' : 'base_url');

function remedyFor(error: ProviderError, options: ModelOptions): string {
  const { status = 0, code, keyVariable, isHosted } = error.facts;
  const address = addressField(isHosted);
  if (isContextOverflow(error))
    return 'Send less, or give the model a larger context (for Ollama, on the Models page or as context_tokens).';
  if (isToolsUnsupported(error))
    return 'The model does not support tools, which this task needs. Choose one that does.';
  if (isOutOfBalance(error))
    return 'The account has no credit left. Add some at the provider, then run the task again.';
  if (WANTS_RESPONSES.test(error.message)) return 'Give the provider the type openai or azure, and "api": "responses".';
  const refused = refusedOptions(error, options);
  if (refused.length) return `The model refuses ${refused.join(' and ')}. Change that, or leave it out.`;
  if (isKeyRefused(error)) {
    if (keyVariable) return `Check the key in ${keyVariable}, then restart Proofrun.`;
    return isHosted
      ? 'Paste a working key on the Models page.'
      : 'No key was sent. Put one in an environment variable, and name that in the provider’s api_key_env.';
  }
  if (status === 404) return `Check the model’s name and ${address}. With Ollama, pull the model first.`;
  if (status === 429) return 'Wait, or lower concurrency, and run the task again.';
  if (status >= 300 && status < 400) return `Redirects are not followed. Set ${address} to where they lead.`;
  return code
    ? `Check that the server is running and that ${address} is right.`
    : 'See the provider’s log, then run the task again.';
}

function whatHappened({ status, code }: Facts): string {
  if (status) return `The provider answered ${status}`;
  return code ? 'The connection to the provider failed' : 'The provider broke off';
}

/** What went wrong, in the provider's words, and what to do about it. */
export function describeProviderError(error: ProviderError, options: ModelOptions = {}): string {
  const words = error.message && `: ${shorten(error.message, 1000).replace(/\.$/, '')}`;
  return `${whatHappened(error.facts)}${words}. ${remedyFor(error, options)}`;
}
