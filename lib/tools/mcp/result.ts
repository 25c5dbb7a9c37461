import type { Outcome } from '../../contract/evidence';
import { LIMITS } from '../../contract/limits';
import { canonicalJson, isJsonObject, isTooDeep, tryParseJson, type Json, type JsonObject } from '../../text/json';
import { counted, head } from '../../text/wording';
import type { ToolResult } from '../tool';

/** More would use up a task's token budget in one turn. */
const MAX_TOLD_CHARACTERS = 150_000;

function textOf(part: JsonObject): string | undefined {
  const text =
    part.type === 'resource' && isJsonObject(part.resource)
      ? part.resource.text
      : part.type === 'text'
        ? part.text
        : part.uri;
  return typeof text === 'string' ? text : undefined;
}

function cut(text: string): string {
  const bytes = Buffer.from(text);
  return bytes.length <= LIMITS.outputBytes
    ? text
    : new TextDecoder().decode(bytes.subarray(0, LIMITS.outputBytes), { stream: true });
}

/** Structured content must be an object, so servers wrap a list in one, and give the bare list as the text. */
function repeats(parsed: Json, structured: Json): boolean {
  const values = isJsonObject(structured) ? Object.values(structured) : [];
  const bare = Array.isArray(parsed) && values.length === 1 ? values[0]! : structured;
  return canonicalJson(parsed) === canonicalJson(bare);
}

/** The structured content, else the text as JSON, else the text. */
function outcomeOf(structured: Json | undefined, text: string): Outcome {
  const whole = structured === undefined ? text : JSON.stringify(structured);
  if (Buffer.byteLength(whole) > LIMITS.outputBytes)
    return { ok: true, output: cut(whole), error: null, truncated: true };
  const parsed = cut(text) === text ? tryParseJson(text) : undefined;
  if (structured === undefined) return { ok: true, output: parsed === undefined ? text : parsed, error: null };
  const saysMore = text !== '' && (parsed === undefined || !repeats(parsed, structured));
  return {
    ok: true,
    output: structured,
    error: null,
    ...(saysMore && { text: cut(text) }),
    ...(cut(text) !== text && { truncated: true }),
  };
}

function forModel(text: string): string {
  if (text.length <= MAX_TOLD_CHARACTERS) return text || '(The call succeeded and returned nothing.)';
  return `${head(text, MAX_TOLD_CHARACTERS)}\n[Cut: you see only the first ${counted(MAX_TOLD_CHARACTERS, 'character')}.]`;
}

/** Reads the reply to a call. Images and other binary content are named, and neither stored nor sent to the model. */
export function readResult({ content, structuredContent, isError }: JsonObject): ToolResult {
  const parts = (Array.isArray(content) ? content : []).filter(isJsonObject);
  const text = parts.flatMap((part) => textOf(part) ?? []).join('\n');
  const structured = isTooDeep(structuredContent) ? undefined : (structuredContent ?? undefined);
  if (isError) {
    const error = text || JSON.stringify(structured) || 'The tool reported an error, and gave no reason.';
    return {
      outcome: { ok: false, output: null, error: cut(error), ...(cut(error) !== error && { truncated: true }) },
      text: forModel(`Error: ${error}`),
    };
  }
  const outcome = outcomeOf(structured, text);
  const unseen = parts
    .filter((part) => textOf(part) === undefined)
    .map(({ type }) => `[${String(type)} content, not shown]`);
  const addsStructure = structured !== undefined && (!text || outcome.text !== undefined);
  return {
    outcome,
    text: forModel([text, addsStructure && JSON.stringify(structured), ...unseen].filter(Boolean).join('\n')),
  };
}
