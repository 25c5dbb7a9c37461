import type { Outcome } from '../../contract/evidence';
import { LIMITS } from '../../contract/limits';
import {
  canonicalJson,
  isJsonObject,
  isTooDeep,
  keepIntegers,
  tryParseJson,
  type Json,
  type JsonObject,
} from '../../text/json';
import { counted, head } from '../../text/wording';
import type { ToolResult } from '../tool';
import { wasCut } from './message-buffer';

/** More would use up a task's token budget in one turn. */
const MAX_TOLD_CHARACTERS = 150_000;

function textOf(block: JsonObject): string | undefined {
  let text = block.uri;
  if (block.type === 'text') text = block.text;
  if (block.type === 'resource' && isJsonObject(block.resource)) text = block.resource.text;
  return typeof text === 'string' ? text : undefined;
}

function cut(text: string): string {
  const bytes = Buffer.from(text);
  return bytes.length <= LIMITS.outputBytes
    ? text
    : new TextDecoder().decode(bytes.subarray(0, LIMITS.outputBytes), { stream: true });
}

/**
 * The structured content as the text has it, or undefined if the text says something else. The client has already
 * rounded the structure's long integers, and the text still holds their digits.
 */
function mirrored(structured: Json, text: string): Json | undefined {
  const parsed = tryParseJson(text, keepIntegers);
  if (parsed === undefined) return undefined;
  // Structured content must be an object, so servers wrap any other value in one, and give it bare as the text.
  const [key, ...others] = !isJsonObject(parsed) && isJsonObject(structured) ? Object.keys(structured) : [];
  const wrap = (value: Json) => (key !== undefined && !others.length ? { [key]: value } : value);
  return canonicalJson(wrap(JSON.parse(text))) === canonicalJson(structured) ? wrap(parsed) : undefined;
}

/** The structured content, else the text as JSON, else the text. */
function outcomeOf(structured: Json | undefined, text: string): Outcome {
  const whole = structured === undefined ? text : JSON.stringify(structured);
  if (Buffer.byteLength(whole) > LIMITS.outputBytes)
    return { ok: true, output: cut(whole), error: null, truncated: true };
  if (structured === undefined) {
    const parsed = tryParseJson(text, keepIntegers);
    return { ok: true, output: parsed === undefined ? text : parsed, error: null };
  }
  const isCut = cut(text) !== text;
  const exact = isCut ? undefined : mirrored(structured, text);
  if (exact !== undefined) return { ok: true, output: exact, error: null };
  // Judged as it will be stored, where 1e999 is null.
  const output = JSON.parse(whole) as Json;
  return { ok: true, output, error: null, ...(text && { text: cut(text) }), ...(isCut && { truncated: true }) };
}

function forModel(text: string): string {
  if (text.length <= MAX_TOLD_CHARACTERS) return text || '(The call succeeded and returned nothing.)';
  return `${head(text, MAX_TOLD_CHARACTERS)}\n[Cut: you see only the first ${counted(MAX_TOLD_CHARACTERS, 'character')}.]`;
}

/** Reads the reply to a call. Images and other binary content are named, and neither stored nor sent to the model. */
export function readResult(reply: JsonObject, withoutSecrets = (text: string) => text): ToolResult {
  const { content, structuredContent, isError } = reply;
  const blocks = (Array.isArray(content) ? content : []).filter(isJsonObject);
  const text = blocks.flatMap((block) => textOf(block) ?? []).join('\n');
  const structured = isTooDeep(structuredContent) ? undefined : (structuredContent ?? undefined);
  if (isError) {
    const error = withoutSecrets(
      text || JSON.stringify(structured) || 'The tool reported an error, and gave no reason.',
    );
    return {
      outcome: { ok: false, output: null, error: cut(error), ...(cut(error) !== error && { truncated: true }) },
      text: forModel(`Error: ${error}`),
    };
  }
  if (wasCut(reply)) {
    // As text, because what is left of a structure must not pass for all of it.
    const beginning = text || (JSON.stringify(structured) ?? '');
    return {
      outcome: { ok: true, output: cut(beginning), error: null, truncated: true },
      text: forModel(`[The result was too long, and this is only a part of it.]\n${beginning}`),
    };
  }
  const outcome = outcomeOf(structured, text);
  const unseen = blocks
    .filter((block) => textOf(block) === undefined)
    .map(({ type }) => `[${String(type)} content, not shown]`);
  const addsStructure = structured !== undefined && (!text || outcome.text !== undefined);
  return {
    outcome,
    text: forModel([text, addsStructure && JSON.stringify(structured), ...unseen].filter(Boolean).join('\n')),
  };
}
