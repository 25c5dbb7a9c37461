import type { Message } from '../models/model';
import type { Models } from '../models/models';
import { readConversation, type Exchange } from '../store/conversation';
import type { Threads } from '../threads/threads';
import type { Toolbox } from '../tools/toolbox';
import type { DelegationContext } from './delegation';
import { Executor } from './executor';
import { recoveryFeedback } from './feedback';
import { judge } from './judge';
import type { LiveText } from './live-text';
import { builtinToolsFor } from './plan';
import { Recorder } from './recorder';
import { runProbes, runSetup } from './runner-calls';
import type { LogParts, TaskLog } from './task-log';

export interface RunParts extends LogParts {
  models: Models;
  toolbox: Toolbox;
  threads: Threads;
}

export interface Run {
  log: TaskLog;
  context: DelegationContext;
  live: LiveText;
  signal: AbortSignal;
}

const asMessages = ({ spec, answer }: Exchange): Message[] => [
  { role: 'user', text: spec.message },
  { role: 'assistant', text: answer ?? '(No answer was given.)', calls: [] },
];

/** Answers and verifies: once, or twice when a recovery is allowed and needed. Throws a Halt to end early. */
export async function runAttempts({ store, models, toolbox, threads }: RunParts, run: Run): Promise<void> {
  const { log, signal } = run;
  const { message, requirements, model_options, reply_to, plan } = log.task;
  const { criteria, max_recoveries, privacy } = requirements;

  const model = await models.open(log.task.model, privacy, signal);
  const recorder = new Recorder(log, await toolbox.open(log.task, builtinToolsFor(requirements), signal), signal);
  const messages = (await readConversation(store, reply_to)).flatMap(asMessages);
  const executor = new Executor(
    { ...run, model, recorder },
    { system: plan!.instructions, messages, tools: recorder.offered, options: model_options },
  );

  await runSetup(recorder, log.task.setup);
  await runProbes(recorder, criteria, 1, 'before');
  for (let attempt = 1, request: Message = { role: 'user', text: message }; ; attempt++) {
    const answer = await executor.answer(attempt, request);
    await runProbes(recorder, criteria, attempt, 'after');
    const verification = await judge(
      threads,
      criteria,
      { attempt, message, answer, evidence: log.task.evidence },
      signal,
    );
    log.add([
      { type: 'answer.completed', attempt, answer },
      { type: 'verification.recorded', verification },
    ]);
    if (verification.outcome !== 'verification_failed' || attempt > max_recoveries) return;

    const feedback = recoveryFeedback(criteria, verification);
    log.add([
      { type: 'recovery.started', attempt: attempt + 1, feedback },
      { type: 'attempt.started', attempt: attempt + 1 },
    ]);
    request = { role: 'user', text: feedback, isFeedback: true };
  }
}
