import { z } from 'zod';
import { describeIssue } from '../contract/errors';
import type { Spending } from '../contract/events';
import type { BuiltinToolName, Outcome, ToolDescription } from '../contract/evidence';
import { validate } from '../contract/validate';
import type { Sources } from '../sources/sources';
import type { Json, JsonObject } from '../text/json';
import { messageOf } from '../text/wording';

export interface ToolResult {
  outcome: Outcome;
  /** What the executor is told. */
  text: string;
  /** The calls of a model that it made, out of the task's budget. */
  spendings?: Spending[];
}

/** A tool as one task has it. */
export interface Tool extends ToolDescription {
  /** It may change something outside the task's record, so a recovery must not repeat a call of it. */
  hasEffects: boolean;
  /** Never rejects: whatever goes wrong is the outcome. */
  run(input: JsonObject, signal: AbortSignal): Promise<ToolResult>;
}

export const failure = (error: string): ToolResult => ({
  outcome: { ok: false, output: null, error },
  text: `Error: ${error}`,
});

/** What the built-in tools of one task work on. */
export interface ToolContext {
  sources: Sources;
}

interface Definition<Name, Input, Output> {
  name: Name;
  description: string;
  input: z.ZodType<Input>;
  /** What is recorded. Criteria and pages read it from old records too, so it may only grow. */
  output: z.ZodType<Output>;
  hasEffects: boolean;
  /** Throws an error whose message is fit for the model. */
  run(input: Input, context: ToolContext & { signal: AbortSignal }): NoInfer<Output> | Promise<NoInfer<Output>>;
  tell(output: Output, input: Input): string;
}

export interface BuiltinTool<Name extends BuiltinToolName> {
  name: Name;
  output: z.ZodType<Json>;
  open(context: ToolContext): Tool;
}

/** Models often send null for an argument that they mean to leave out. */
const withoutNulls = (given: JsonObject) =>
  Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));

export function defineTool<Name extends BuiltinToolName, Input, Output extends Json>(
  definition: Definition<Name, Input, Output>,
): BuiltinTool<Name> {
  const { name, description, input, hasEffects } = definition;
  const inputSchema = z.toJSONSchema(input, { io: 'input', target: 'openapi-3.0' }) as JsonObject;

  async function run(given: JsonObject, context: ToolContext, signal: AbortSignal): Promise<ToolResult> {
    const parsed = validate(input, withoutNulls(given));
    if (parsed.issues)
      return failure(`The arguments are not valid. ${parsed.issues.slice(0, 5).map(describeIssue).join(' ')}`);
    try {
      const output = await definition.run(parsed.value, { ...context, signal });
      return { outcome: { ok: true, output, error: null }, text: definition.tell(output, parsed.value) };
    } catch (error) {
      return failure(messageOf(error));
    }
  }

  return {
    name,
    output: definition.output,
    open: (context) => ({
      name,
      description,
      inputSchema,
      hasEffects,
      run: (given, signal) => run(given, context, signal),
    }),
  };
}
