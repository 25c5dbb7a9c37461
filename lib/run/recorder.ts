// The one place where evidence is recorded: by the code that runs the tool, from what the tool did.
import { halt } from '../contract/endings';
import type { Evidence, ToolCall } from '../contract/evidence';
import { inMebibytes, LIMITS } from '../contract/limits';
import { canonicalJson, isJsonObject, keepIntegers, parseJson, type Json } from '../text/json';
import { messageOf, shorten } from '../text/wording';
import { failure, type Tool, type ToolResult } from '../tools/tool';
import type { TaskLog } from './task-log';

/** A call before it is evidence. With a `callId`, which is the executor's own, what it is told is recorded too. */
export type Call = Omit<ToolCall, 'id'> & { callId?: string };

export function readArguments(written: string): { input: Json; problem?: string } {
  try {
    const input = written.trim() ? parseJson(written, keepIntegers) : {};
    return isJsonObject(input) ? { input } : { input, problem: 'The arguments must be a JSON object.' };
  } catch (error) {
    return { input: written, problem: `The arguments are not valid JSON: ${messageOf(error)}` };
  }
}

/** Calls may overlap. Each takes its id as it is added to the log, before anything is awaited. */
export class Recorder {
  constructor(
    private readonly log: TaskLog,
    private readonly signal: AbortSignal,
  ) {}

  /** Ends a run whose record is past the limit. A call that has been made is always recorded first. */
  requireRoom(): void {
    if (this.log.bytes <= LIMITS.recordBytes) return;
    throw halt(
      'record_limit',
      `The task’s record grew past the limit of ${inMebibytes(LIMITS.recordBytes)}. Every call that was made is recorded. Split the task up, or ask its tools for less.`,
    );
  }

  /** Records a call that is not made. */
  refuse(call: Call, why: string): ToolResult {
    return this.start(call)(failure(why));
  }

  /** The call is on disk before it runs, so that no effect can go unrecorded. */
  async run(call: Call, tool: Tool): Promise<ToolResult> {
    this.signal.throwIfAborted();
    const earlier = tool.hasEffects ? this.earlierEffect(call) : undefined;
    if (earlier) return this.refuseRepeat(call, earlier);

    const finish = this.start(call);
    try {
      await this.log.commit();
      this.signal.throwIfAborted();
    } catch (error) {
      finish(failure('The task ended before the call was made.'));
      throw error;
    }
    const result = finish(await tool.run(isJsonObject(call.input) ? call.input : {}, this.signal));
    this.signal.throwIfAborted();
    this.requireRoom();
    return result;
  }

  /** Gives the function that records the call's result. */
  private start({ callId, ...call }: Call): (result: ToolResult) => ToolResult {
    this.requireRoom();
    const id = `e${this.log.task.evidence.length + 1}`;
    this.log.add({ type: 'tool.started', call: { id, ...call } });
    return (result) => {
      const told = callId === undefined ? {} : { told: { call_id: callId, text: result.text } };
      const { outcome, spendings } = result;
      this.log.add({ type: 'tool.finished', evidence_id: id, outcome, ...told, ...(spendings && { spendings }) });
      return result;
    };
  }

  private earlierEffect({ attempt, origin, tool, input }: Call): Evidence | undefined {
    if (origin !== 'executor') return undefined;
    return this.log.task.evidence.find(
      (one) =>
        one.attempt < attempt &&
        one.origin === 'executor' &&
        one.tool === tool &&
        one.ok !== false &&
        canonicalJson(one.input) === canonicalJson(input),
    );
  }

  private refuseRepeat(call: Call, earlier: Evidence): ToolResult {
    const result = earlier.ok
      ? `It returned: ${shorten(JSON.stringify(earlier.output), 2000)}`
      : 'Its outcome is not known.';
    return this.refuse(
      { ...call, repeats: earlier.id },
      `This call was made in the first attempt, and is not made again. ${result}`,
    );
  }
}
