// The one place where evidence is recorded: by the code that runs the tool, from what the tool did.
import type { EventDraft } from '../contract/events';
import type { Evidence, Outcome, ToolCall } from '../contract/evidence';
import { LIMITS } from '../contract/limits';
import type { ModelCall, ToolDescription } from '../models/model';
import { canonicalJson, isJsonObject, keepIntegers, parseJson, type Json } from '../text/json';
import { listed, messageOf, quote, shorten } from '../text/wording';
import { aliasOf } from '../tools/alias';
import { failure, type Tool, type ToolResult } from '../tools/tool';
import type { TaskTools } from '../tools/toolbox';
import type { TaskLog } from './task-log';

type Call = Omit<ToolCall, 'id'>;

function readArguments(written: string): { input: Json; problem?: string } {
  try {
    const input = written.trim() ? parseJson(written, keepIntegers) : {};
    return isJsonObject(input) ? { input } : { input, problem: 'The arguments must be a JSON object.' };
  } catch (error) {
    return { input: written, problem: `The arguments are not valid JSON: ${messageOf(error)}` };
  }
}

const finished = (id: string, outcome: Outcome): EventDraft => ({ type: 'tool.finished', evidence_id: id, outcome });

export class Recorder {
  readonly offered: ToolDescription[];

  constructor(
    private readonly log: TaskLog,
    private readonly tools: TaskTools,
    private readonly signal: AbortSignal,
  ) {
    this.offered = tools.offered.map(({ name, description, inputSchema }) => ({
      name: aliasOf(name),
      description,
      inputSchema,
    }));
  }

  realName(alias: string): string {
    return this.tools.offered[this.offered.findIndex(({ name }) => name === alias)]?.name ?? alias;
  }

  async runModelCall(attempt: number, call: ModelCall): Promise<{ text: string; failed: boolean }> {
    const { outcome, text } = await this.runOrRefuse(attempt, call);
    return { text, failed: outcome.ok !== true };
  }

  /** A setup call or a probe. */
  async runOwnCall(call: Call): Promise<Outcome> {
    return (
      await this.run(
        call,
        this.tools.named.find(({ name }) => name === call.tool)!,
      )
    ).outcome;
  }

  /** Records the calls of a turn that are past the limit, and returns what the model is told of them. */
  refuseExcess(attempt: number, calls: ModelCall[]): string {
    const refused = calls.map(({ name, arguments: written }): Call => {
      return { attempt, origin: 'executor', tool: this.realName(name), input: readArguments(written).input };
    });
    const why = `A turn may make ${LIMITS.callsPerTurn} calls. The ${calls.length} after those were not run.`;
    return this.refuse(refused, failure(why)).text;
  }

  private async runOrRefuse(attempt: number, { name, arguments: written }: ModelCall): Promise<ToolResult> {
    const { input, problem } = readArguments(written);
    const call: Call = { attempt, origin: 'executor', tool: this.realName(name), input };
    const tool = this.tools.offered.find((one) => one.name === call.tool);
    if (!tool) {
      const names = this.offered.map((one) => one.name);
      return this.refuse(
        [call],
        failure(`No tool called ${quote(name)} is offered. The tools are: ${listed(names, 20) || 'none'}.`),
      );
    }
    if (problem) return this.refuse([call], failure(problem));

    const earlier = tool.hasEffects ? this.earlierEffect(call) : undefined;
    if (!earlier) return this.run(call, tool);
    const result = earlier.ok
      ? `It returned: ${shorten(JSON.stringify(earlier.output), 2000)}`
      : 'Its outcome is not known.';
    return this.refuse(
      [{ ...call, repeats: earlier.id }],
      failure(`This call was made in the first attempt, and is not made again. ${result}`),
    );
  }

  private earlierEffect({ attempt, tool, input }: Call): Evidence | undefined {
    return this.log.task.evidence.find(
      (one) =>
        one.attempt < attempt &&
        one.origin === 'executor' &&
        one.tool === tool &&
        one.ok !== false &&
        canonicalJson(one.input) === canonicalJson(input),
    );
  }

  private idAhead(count: number): string {
    return `e${this.log.task.evidence.length + count + 1}`;
  }

  private refuse(calls: Call[], result: ToolResult): ToolResult {
    this.log.add(
      calls.flatMap((call, index): EventDraft[] => {
        const id = this.idAhead(index);
        return [{ type: 'tool.started', call: { id, ...call } }, finished(id, result.outcome)];
      }),
    );
    return result;
  }

  /** The call is on disk before it runs, so that no effect can go unrecorded. */
  private async run(call: Call, tool: Tool): Promise<ToolResult> {
    this.signal.throwIfAborted();
    const id = this.idAhead(0);
    this.log.add({ type: 'tool.started', call: { id, ...call } });
    try {
      await this.log.commit();
      this.signal.throwIfAborted();
    } catch (error) {
      this.log.add(finished(id, failure('The task ended before the call was made.').outcome));
      throw error;
    }
    const result = await tool.run(isJsonObject(call.input) ? call.input : {}, this.signal);
    this.log.add(finished(id, result.outcome));
    this.signal.throwIfAborted();
    return result;
  }
}
