import { halt } from '../contract/endings';
import { LIMITS } from '../contract/limits';
import { estimateTokens } from '../models/estimate';
import type { Message, Model, Prompt } from '../models/model';
import { takeTurn, ToolsUnsupported, type Reply } from '../models/turn';
import { isBlank } from '../text/phrases';
import { counted } from '../text/wording';
import type { DelegationContext } from './delegation';
import type { LiveText } from './live-text';
import { toolsNeededBy } from './plan';
import type { Recorder } from './recorder';
import type { TaskLog } from './task-log';

interface Parts {
  log: TaskLog;
  model: Model;
  recorder: Recorder;
  context: DelegationContext;
  live: LiveText;
  signal: AbortSignal;
}

function refuseUnfinished({ finish, calls, text, reasoning }: Reply): void {
  if (finish === 'length') {
    throw halt(
      'answer_truncated',
      'The model was cut off at its length limit. Ask for less, or give it a larger context or output limit.',
    );
  }
  if (finish === 'filtered')
    throw halt('model_error', 'The provider’s content filter stopped the answer. Reword the task.');
  if (finish === 'other')
    throw halt('model_error', 'The provider did not say that the model had finished. Run the task again.');
  if (!calls.length && isBlank(text)) {
    throw halt(
      'empty_answer',
      `The model ${reasoning ? 'reasoned, but gave' : 'gave'} no answer. Run the task again, or try another model.`,
    );
  }
}

/** The one loop: ask the model for a turn, run its calls, and ask again until it answers. */
export class Executor {
  constructor(
    private readonly parts: Parts,
    private readonly prompt: Prompt,
  ) {}

  /** Goes on from everything said so far, so a recovery sees the first attempt. */
  async answer(attempt: number, message: Message): Promise<string> {
    const { messages } = this.prompt;
    messages.push(message);
    for (;;) {
      const reply = await this.nextTurn(attempt);
      refuseUnfinished(reply);
      const calls = reply.calls.slice(0, LIMITS.callsPerTurn);
      const excess = reply.calls.slice(LIMITS.callsPerTurn);
      messages.push({ role: 'assistant', text: reply.text, calls });
      if (!calls.length) return reply.text;

      for (const call of calls) {
        const result = await this.parts.recorder.runModelCall(attempt, call);
        const note =
          excess.length && call === calls.at(-1) ? `\n\n${this.parts.recorder.refuseExcess(attempt, excess)}` : '';
        messages.push({ role: 'tool', call, text: result.text + note, failed: result.failed });
      }
    }
  }

  private async nextTurn(attempt: number): Promise<Reply> {
    const { log, context, live } = this.parts;
    const { turns, limits } = log.task;
    if (turns.length >= limits.max_iterations) {
      throw halt(
        'iteration_limit',
        `The model had not answered after ${counted(turns.length, 'call')}. Raise max_iterations, or simplify the task.`,
      );
    }
    const outOfTokens = () =>
      halt(
        'token_limit',
        `The task needs more than its budget of ${counted(context.tokenAllocation, 'token')}. Raise max_tokens, or give it less to read.`,
      );
    const promptTokens = estimateTokens(this.prompt);
    if (promptTokens >= context.remainingTokens) throw outOfTokens();

    await log.commit();
    const turn = turns.length + 1;
    const began = performance.now();
    live.beginTurn(turn);
    const reply = await this.ask((outputTokens) => {
      if (promptTokens + outputTokens > context.remainingTokens) throw outOfTokens();
    });
    live.beginTurn(turn + 1);

    const { text, reasoning, finish, usage } = reply;
    const calls = reply.calls.map((call) => ({
      name: this.parts.recorder.realName(call.name),
      arguments: call.arguments,
    }));
    // A server that does not count may report zero.
    context.spend((usage.input_tokens || promptTokens) + (usage.output_tokens || reply.estimatedTokens));
    log.add({
      type: 'model.replied',
      turn,
      attempt,
      text,
      reasoning,
      calls,
      finish,
      usage,
      duration_ms: Math.round(performance.now() - began),
    });
    return reply;
  }

  private async ask(onOutput: (estimatedTokens: number) => void): Promise<Reply> {
    const { model, log, live, context, signal } = this.parts;
    const onText = (offset: number, text: string) => live.write(offset, text);
    try {
      return await takeTurn(model, this.prompt, { signal, deadline: context.deadline, onText, onOutput });
    } catch (error) {
      const { requirements } = log.task;
      const needsAction = requirements.criteria.some(({ kind }) => kind === 'state_matches');
      const canDoWithout = this.prompt.tools.length && !needsAction && !toolsNeededBy(requirements).length;
      if (!(error instanceof ToolsUnsupported && canDoWithout)) throw error;
      this.prompt.tools = [];
      return this.ask(onOutput);
    }
  }
}
