// One turn of the model, inside the task's budgets, and recorded with all that the next request needs.
import { halt } from '../contract/endings';
import type { RepliedCall } from '../contract/events';
import { LIMITS } from '../contract/limits';
import { estimateTokens } from '../models/estimate';
import type { Message, Model, ModelCall, Prompt } from '../models/model';
import { takeTurn, ToolsUnsupported, type Reply } from '../models/turn';
import type { Run } from '../run/run';
import { isBlank } from '../text/phrases';
import { counted } from '../text/wording';
import { mentionsIn } from '../tools/mentions';
import { aliasOf } from './alias';
import type { LiveText } from './live-text';

interface Speaker {
  run: Run;
  model: Model;
  live: LiveText;
}

const promptOf = ({ task, offered }: Run, messages: Message[]): Prompt => ({
  system: task.plan!.instructions,
  messages,
  tools: offered.map((tool) => ({ ...tool, name: aliasOf(tool.name) })),
  options: task.model_options,
});

function requireTokens({ context }: Run, tokens: number): void {
  if (tokens <= context.remainingTokens) return;
  throw halt(
    'token_limit',
    `The task needs more than its budget of ${counted(context.tokenAllocation, 'token')}. Raise max_tokens, or give it less to read.`,
  );
}

function requireIteration({ task: { turns, limits } }: Run): void {
  if (turns.length < limits.max_iterations) return;
  throw halt(
    'iteration_limit',
    `The model had not answered after ${counted(turns.length, 'call')}. Raise max_iterations, or simplify the task.`,
  );
}

/** Without its tools, "never call this" would pass by itself. Only the setup is no concern of the model's. */
const canDoWithoutTools = ({ task, offered }: Run) => offered.length > 0 && !mentionsIn({ ...task, setup: [] }).length;

function asRecorded({ offered }: Run, calls: ModelCall[]): RepliedCall[] {
  const realNames = new Map(offered.map(({ name }) => [aliasOf(name), name]));
  return calls.slice(0, LIMITS.recordedCallsPerTurn).map((call) => {
    const name = realNames.get(call.name) ?? call.name;
    return name === call.name ? call : { ...call, name, written_name: call.name };
  });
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
  if (calls.length > LIMITS.recordedCallsPerTurn) {
    throw halt(
      'model_error',
      `The model asked for ${counted(calls.length, 'call')} in one turn, and none was run. The limit is ${LIMITS.callsPerTurn}. Try another model.`,
    );
  }
  if (!calls.length && isBlank(text)) {
    throw halt(
      'empty_answer',
      `The model ${reasoning ? 'reasoned, but gave' : 'gave'} no answer. Run the task again, or try another model.`,
    );
  }
}

/** Gives null for a model that takes no tools, once it is recorded that it will be asked without them. */
async function ask({ run, model, live }: Speaker, prompt: Prompt, promptTokens: number): Promise<Reply | null> {
  try {
    return await takeTurn(model, prompt, {
      signal: run.signal,
      deadline: run.context.deadline,
      onText: (offset, text) => live.write(offset, text),
      onOutput: (outputTokens) => requireTokens(run, promptTokens + outputTokens),
    });
  } catch (error) {
    if (!(error instanceof ToolsUnsupported && canDoWithoutTools(run))) throw error;
    run.log.add({ type: 'tools.offered', tools: [], withdrawn: true });
    return null;
  }
}

/** Throws a Halt when a budget runs out, or the turn is nothing to go on from. */
export async function takeRecordedTurn(speaker: Speaker, messages: Message[]): Promise<void> {
  const { run, live } = speaker;
  const prompt = promptOf(run, messages);
  const promptTokens = estimateTokens(prompt);
  requireIteration(run);
  requireTokens(run, promptTokens + 1);
  await run.log.commit();

  const turn = run.task.turns.length + 1;
  const began = performance.now();
  live.beginTurn(turn);
  const reply = await ask(speaker, prompt, promptTokens);
  if (!reply) return;
  live.beginTurn(turn + 1);

  const { text, reasoning, finish, usage } = reply;
  // A server that does not count may report zero.
  const spent_tokens = (usage.input_tokens || promptTokens) + (usage.output_tokens || reply.estimatedTokens);
  run.context.spend(spent_tokens);
  run.log.add({
    type: 'model.replied',
    turn,
    attempt: run.attempt,
    text,
    reasoning,
    calls: asRecorded(run, reply.calls),
    finish,
    usage,
    spent_tokens,
    duration_ms: Math.round(performance.now() - began),
  });
  refuseUnfinished(reply);
  // Probes alone could pass a task that nobody worked on.
  if (reply.declines && run.task.requirements.criteria.length) throw halt('model_needed', text);
}
