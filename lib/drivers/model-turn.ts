// One turn of the model, inside the task's budgets, and recorded with all that the next request needs.
import { halt } from '../contract/endings';
import type { Replay, RepliedCall } from '../contract/events';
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

/** One entry for each tool, so that a flood of calls is no flood of evidence. A tool that the task names is never left out. */
function tallied({ task }: Run, excess: RepliedCall[]): RepliedCall[] {
  const named = new Set(mentionsIn(task).map(({ name }) => name));
  const byTool = new Map<string, RepliedCall>();
  for (const call of excess) {
    const first = byTool.get(call.name);
    if (first) first.times = (first.times ?? 1) + 1;
    else if (byTool.size < LIMITS.callsPerTurn || named.has(call.name)) byTool.set(call.name, { ...call });
  }
  return [...byTool.values()];
}

function asRecorded(run: Run, calls: ModelCall[]): RepliedCall[] {
  const realNames = new Map(run.offered.map(({ name }) => [aliasOf(name), name]));
  const real = calls.map((call) => {
    const name = realNames.get(call.name) ?? call.name;
    return name === call.name ? call : { ...call, name, written_name: call.name };
  });
  return [...real.slice(0, LIMITS.callsPerTurn), ...tallied(run, real.slice(LIMITS.callsPerTurn))];
}

/** Nothing, where the turn's text and calls say it all. The calls that are only tallied get no block. */
function replayToRecord({ replay }: Reply): Replay | undefined {
  if (!replay) return undefined;
  const isPlain = replay.blocks.every(
    ({ type, data }, place) => !data && (type === 'call' || (type === 'text' && !place)),
  );
  if (isPlain && !replay.data) return undefined;
  const excess = new Set(replay.blocks.filter(({ type }) => type === 'call').slice(LIMITS.callsPerTurn));
  const blocks = replay.blocks.filter((block) => !excess.has(block));
  return replay.data ? { blocks, data: replay.data } : { blocks };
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

/** Counts the turn against the budgets, and adds it to the log. */
function record(run: Run, reply: Reply, { promptTokens, began }: { promptTokens: number; began: number }): void {
  const { text, reasoning, finish, usage } = reply;
  // A server that does not count may report zero.
  const spent_tokens = (usage.input_tokens || promptTokens) + (usage.output_tokens || reply.estimatedTokens);
  run.context.spend(spent_tokens);
  const replay = replayToRecord(reply);
  run.log.add({
    type: 'model.replied',
    turn: run.task.turns.length + 1,
    attempt: run.attempt,
    text,
    reasoning,
    calls: asRecorded(run, reply.calls),
    ...(replay && { replay }),
    finish,
    usage,
    spent_tokens,
    duration_ms: Math.round(performance.now() - began),
  });
}

/** Throws a Halt when a budget runs out, or the turn is nothing to go on from. */
export async function takeRecordedTurn({ run, model, live }: Speaker, messages: Message[]): Promise<void> {
  const prompt = promptOf(run, messages);
  const promptTokens = estimateTokens(prompt);
  requireIteration(run);
  requireTokens(run, promptTokens + 1);
  await run.log.commit();

  const turn = run.task.turns.length + 1;
  const request = { promptTokens, began: performance.now() };
  live.beginTurn(turn);
  let reply: Reply;
  try {
    reply = await takeTurn(model, prompt, {
      signal: run.signal,
      deadline: run.context.deadline,
      onText: (offset, text) => live.write(offset, text),
      onOutput: (outputTokens) => requireTokens(run, promptTokens + outputTokens),
      onInterrupted: (unfinished) => record(run, unfinished, request),
    });
  } catch (error) {
    const isUnheard = run.task.turns.length < turn;
    if (!(error instanceof ToolsUnsupported && isUnheard && canDoWithoutTools(run))) throw error;
    // The loop then asks again.
    return run.log.add({ type: 'tools.offered', tools: [], withdrawn: true });
  }
  live.beginTurn(turn + 1);
  record(run, reply, request);
  refuseUnfinished(reply);
  // Probes alone could pass a task that nobody worked on.
  if (reply.declines && run.task.requirements.criteria.length) throw halt('model_needed', reply.text);
}
