import { isJsonObject, tryParseJson } from '../text/json';
import { shorten } from '../text/wording';

interface Facts {
  /** The HTTP status, when the provider answered with one that is an error. */
  status?: number;
  retryAfter?: string | null;
  /** Node's code for a connection that failed. */
  code?: string;
  /** The environment variable whose key was sent. */
  keyVariable?: string;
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

/** The words in an error as servers shape it: a string, `{message}`, `{error}`, `{detail}` or a list of them. */
export function wordsOf(error: unknown): string {
  if (typeof error === 'string') {
    const json = tryParseJson(error);
    return typeof json === 'object' && json ? wordsOf(json) : error;
  }
  if (Array.isArray(error)) return error.map(wordsOf).join('; ');
  if (!isJsonObject(error)) return String(error);
  const inner = error.error ?? error.message ?? error.detail;
  return inner ? wordsOf(inner) : JSON.stringify(error);
}

const OVERFLOW =
  /context (?:length|size|window|limit)|maximum context|prompt is too long|input is too long|too many (?:input )?tokens|exceeds the maximum number of tokens|max_model_len/i;
const NO_TOOLS =
  /(?:not|n't) support (?:tools|tool|function)|tools? (?:use |calling |choice )?(?:is|are) not supported|tools param requires|tool choice requires|support tool use/i;

export const isContextOverflow = ({ message, facts }: ProviderError): boolean =>
  facts.status !== 429 && OVERFLOW.test(message);

export const isToolsUnsupported = ({ message }: ProviderError): boolean => NO_TOOLS.test(message);

/** A kept-alive connection that the server had just closed is worth another try; a refused one is not. */
export const isDropped = ({ facts: { code } }: ProviderError): boolean =>
  code === 'ECONNRESET' || code === 'UND_ERR_SOCKET';

export function isTransient(error: ProviderError): boolean {
  const { status = 0 } = error.facts;
  if (isContextOverflow(error) || isToolsUnsupported(error)) return false;
  return status === 429 || status >= 500 || isDropped(error);
}

function remedyFor(error: ProviderError): string {
  const { status = 0, code, keyVariable } = error.facts;
  if (isContextOverflow(error))
    return 'Send less, or give the model a larger context (for Ollama, on the Models page or as context_tokens).';
  if (isToolsUnsupported(error))
    return 'The model does not support tools, which this task needs. Choose one that does.';
  if (status === 401 || status === 403) {
    return keyVariable
      ? `Check the key in ${keyVariable}, then restart Proofrun.`
      : 'No key was sent. Put one in an environment variable, and name that in the provider’s api_key_env.';
  }
  if (status === 404) return 'Check the model’s name and the provider’s base_url. With Ollama, pull the model first.';
  if (status === 429) return 'Wait, or lower concurrency, and run the task again.';
  if (status >= 300 && status < 400) return 'Redirects are not followed. Set base_url to the final address.';
  return code
    ? 'Check that the server is running and that base_url is right.'
    : 'See the provider’s log, then run the task again.';
}

function whatHappened({ status, code }: Facts): string {
  if (status) return `The provider answered ${status}`;
  return code ? 'The connection to the provider failed' : 'The provider broke off';
}

/** What went wrong, in the provider's words, and what to do about it. */
export function describeProviderError(error: ProviderError): string {
  const words = error.message && `: ${shorten(error.message, 1000).replace(/\.$/, '')}`;
  return `${whatHappened(error.facts)}${words}. ${remedyFor(error)}`;
}
