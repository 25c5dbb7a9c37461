// A judge as a tool that only the runner has, so that its judgments are recorded as all evidence is.
import { BUILTIN_JUDGE } from '../contract/judges';
import { JUDGE_PROBE, type JudgeOutput, type RecordedJudgment } from '../contract/judgments';
import type { Privacy } from '../contract/task-options';
import type { Models } from '../models/models';
import { textAt } from '../text/span';
import { head, messageOf } from '../text/wording';
import { OverCap, type Threads } from '../threads/threads';
import { failure, type Tool, type ToolResult } from '../tools/tool';
import type { Docket } from '../verify/claims/docket';
import type { BuiltinJudge } from './builtin/builtin-judge';
import { ChatJudge, type Allowance } from './chat/chat-judge';
import type { Judgment } from './judgment';

export interface JudgeServices {
  builtinJudge: BuiltinJudge;
  models: Models;
  threads: Threads;
}

export interface Assignment {
  judge: string;
  docket: Docket;
  privacy: Privacy;
  /** Lends a chat model what is left of the task's budget, while `work` lasts. */
  withAllowance<T>(work: (allowance: Allowance) => Promise<T>): Promise<T>;
}

/** Of a judgment, so much is recorded. The sources are in the record already. */
const KEPT = { passages: 6, characters: 600 };

function asRecorded(claim: string, judgment: Judgment, { sources }: Docket): RecordedJudgment {
  const { verdict, score, isDoubtful, why } = judgment;
  const passages = judgment.passages
    .filter(({ start, end }) => end > start)
    .slice(0, KEPT.passages)
    .map((excerpt) => {
      const { name, text } = sources[excerpt.source]!;
      return { source: excerpt.source, name, start: excerpt.start, text: head(textAt(text, excerpt), KEPT.characters) };
    });
  return { claim, verdict, score: Number(score.toFixed(4)), doubtful: isDoubtful, ...(why && { why }), passages };
}

export function judgeTool({ builtinJudge, models, threads }: JudgeServices, assignment: Assignment): Tool {
  const { judge: name, docket, privacy } = assignment;
  const { sources, statements } = docket;
  const isBuiltin = name === BUILTIN_JUDGE.id;
  let chat: ChatJudge | undefined;

  async function askChatModel(signal: AbortSignal): Promise<Judgment[]> {
    const model = await models.open(name, privacy, signal);
    const briefs = await threads.run('briefsFor', [sources, statements], signal);
    return assignment.withAllowance(async (allowance) => {
      chat = new ChatJudge(model, allowance, signal);
      const judgments: Judgment[] = [];
      for (const brief of briefs) judgments.push(await chat.judge(brief));
      return judgments;
    });
  }

  async function ask(signal: AbortSignal): Promise<ToolResult> {
    try {
      const judgments = await (isBuiltin ? builtinJudge.judge(sources, statements, signal) : askChatModel(signal));
      const output: JudgeOutput = {
        judge: { name, revision: isBuiltin ? builtinJudge.model.revision : null },
        judgments: statements.map((statement, index) => asRecorded(statement, judgments[index]!, docket)),
      };
      return { outcome: { ok: true, output, error: null }, text: '' };
    } catch (error) {
      if (signal.aborted) return failure('The task ended before the judge had finished.');
      return failure(error instanceof OverCap ? `Picking passages ${error.message}.` : messageOf(error));
    }
  }

  return {
    name: JUDGE_PROBE,
    description: 'Judges whether each claim follows from the sources.',
    inputSchema: { type: 'object' },
    hasEffects: false,
    run: async (_, signal) => ({ ...(await ask(signal)), spendings: chat?.spendings }),
  };
}
