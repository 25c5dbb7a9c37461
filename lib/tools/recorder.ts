// The one place where evidence is recorded: by the code that runs the tool, from what the tool did.
import type { EventDraft } from '../contract/events';
import type { Outcome, ToolCall } from '../contract/evidence';
import { LIMITS } from '../contract/limits';
import type { ModelCall, ToolDescription } from '../models/model';
import type { TaskLog } from '../tasks/task-log';
import { isJsonObject, parseJson, type Json } from '../text/json';
import { listed, messageOf, quote } from '../text/wording';
import { failure, type Tool, type ToolResult } from './tool';

type Call = Omit<ToolCall, 'id'>;

function readArguments(written: string): { input: Json; problem?: string } {
  try {
    const input = written.trim() ? parseJson(written) : {};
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
    private readonly tools: Tool[],
    private readonly signal: AbortSignal,
  ) {
    this.offered = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  }

  realName(name: string): string {
    return name;
  }

  async runModelCall(
    attempt: number,
    { name, arguments: written }: ModelCall,
  ): Promise<{ text: string; failed: boolean }> {
    const { input, problem } = readArguments(written);
    const call: Call = { attempt, origin: 'executor', tool: this.realName(name), input };
    const tool = this.tools.find((one) => one.name === call.tool);
    const offered =
      listed(
        this.offered.map((one) => one.name),
        20,
      ) || 'none';
    const refusal = tool ? problem : `No tool called ${quote(name)} is offered. The tools are: ${offered}.`;
    const { outcome, text } = refusal ? this.refuse([call], failure(refusal)) : await this.run(call, tool!);
    return { text, failed: outcome.ok !== true };
  }

  /** Records the calls of a turn that are past the limit, and returns what the model is told of them. */
  refuseExcess(attempt: number, calls: ModelCall[]): string {
    const refused = calls.map(({ name, arguments: written }): Call => {
      return { attempt, origin: 'executor', tool: this.realName(name), input: readArguments(written).input };
    });
    const why = `A turn may make ${LIMITS.callsPerTurn} calls. The ${calls.length} after those were not run.`;
    return this.refuse(refused, failure(why)).text;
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
