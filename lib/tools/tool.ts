import { z } from 'zod';
import { describeIssue } from '../contract/errors';
import type { BuiltinToolName, Outcome } from '../contract/evidence';
import { validate } from '../contract/validate';
import type { ToolDescription } from '../models/model';
import type { Json, JsonObject } from '../text/json';
import { messageOf } from '../text/wording';

export interface ToolResult {
  outcome: Outcome;
  /** What the model is told. */
  text: string;
}

export interface Tool extends ToolDescription {
  /** It may change another system, so a recovery must not repeat a call of it. */
  hasEffects?: boolean;
  /** Never rejects: whatever goes wrong is the outcome. */
  run(input: JsonObject, signal: AbortSignal): Promise<ToolResult>;
}

export const failure = (error: string): ToolResult => ({
  outcome: { ok: false, output: null, error },
  text: `Error: ${error}`,
});

interface Definition<Input, Output> {
  name: BuiltinToolName;
  description: string;
  input: z.ZodType<Input>;
  /** Throws an error whose message is fit for the model. */
  run(input: Input, signal: AbortSignal): Output | Promise<Output>;
  tell(output: Output): string;
}

export function builtinTool<Input, Output extends Json>({
  name,
  description,
  input,
  run,
  tell,
}: Definition<Input, Output>): Tool {
  const inputSchema = z.toJSONSchema(input, { io: 'input', target: 'openapi-3.0' }) as JsonObject;
  return {
    name,
    description,
    inputSchema,
    async run(given, signal) {
      // Models often send null for an argument that they mean to leave out.
      const parsed = validate(input, Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)));
      if (parsed.issues)
        return failure(`The arguments are not valid. ${parsed.issues.slice(0, 5).map(describeIssue).join(' ')}`);
      try {
        const output = await run(parsed.value, signal);
        return { outcome: { ok: true, output, error: null }, text: tell(output) };
      } catch (error) {
        return failure(messageOf(error));
      }
    },
  };
}
