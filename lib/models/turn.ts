import { setTimeout as sleep } from 'node:timers/promises';
import { failed, halt, Halt } from '../contract/endings';
import type { Replay } from '../contract/events';
import type { TokenCounts, Turn } from '../contract/task';
import { withDistinctIds } from './call-ids';
import { tokensIn } from './estimate';
import type { Model, ModelCall, Prompt } from './model';
import {
  describeProviderError,
  isContextOverflow,
  isToolsUnsupported,
  isTransient,
  ProviderError,
} from './provider-error';
import { ReasoningSplitter } from './reasoning';
import { withoutMarkers } from './tool-name';

export interface Reply {
  text: string;
  reasoning: string;
  calls: ModelCall[];
  replay?: Replay;
  finish: Turn['finish'];
  usage: TokenCounts;
  estimatedTokens: number;
  declines: boolean;
}

interface TurnControls {
  signal: AbortSignal;
  deadline: number;
  onText(offset: number, text: string): void;
  /** Hears the estimate of the output so far, and may throw to stop it. */
  onOutput(estimatedTokens: number): void;
  /** Hears what there is of a turn that was under way when it was stopped or broke off. */
  onInterrupted(reply: Reply): void;
}

export class ToolsUnsupported extends Halt {}

const RETRY_DELAYS_MS = [500, 1000, 2000];

async function readReply(model: Model, prompt: Prompt, controls: TurnControls): Promise<Reply> {
  const splitter = new ReasoningSplitter(controls.onText);
  const calls: ModelCall[] = [];
  let reasoning = '';
  let estimatedTokens = 0;
  let declines = false;
  let ending: Pick<Reply, 'finish' | 'usage' | 'replay'> | undefined;

  function soFar() {
    splitter.end();
    return {
      text: splitter.answer,
      reasoning: (reasoning + splitter.reasoning).trim(),
      estimatedTokens: Math.ceil(estimatedTokens),
      declines,
    };
  }

  try {
    for await (const piece of model.stream(prompt, controls.signal)) {
      if (piece.type === 'finish') ending = { finish: piece.finish, usage: piece.usage, replay: piece.replay };
      else if (piece.type === 'call') calls.push({ ...piece.call, name: withoutMarkers(piece.call.name) });
      else if (piece.type === 'decline') declines = true;
      else if (piece.text) {
        estimatedTokens += tokensIn(piece.text);
        controls.onOutput(estimatedTokens);
        if (piece.type === 'text') splitter.push(piece.text);
        if (piece.type === 'reasoning') reasoning += piece.text;
      }
    }
    if (!ending) throw new ProviderError('the stream ended before the model had finished');
  } catch (error) {
    // A request that was refused is no turn.
    if (estimatedTokens > 0 || controls.signal.aborted) {
      const usage = { input_tokens: null, output_tokens: null };
      controls.onInterrupted({ ...soFar(), calls: [], finish: 'interrupted', usage });
    }
    throw error;
  }
  return { ...soFar(), ...ending, calls: withDistinctIds(calls, prompt.messages) };
}

function haltFor(error: ProviderError, { options }: Prompt): Halt {
  const detail = describeProviderError(error, options);
  if (isContextOverflow(error)) return halt('context_overflow', detail);
  return isToolsUnsupported(error) ? new ToolsUnsupported(failed('model_error', detail)) : halt('model_error', detail);
}

/** One whole turn of the model. A request refused before any output is tried again, inside the deadline. */
export async function takeTurn(model: Model, prompt: Prompt, controls: TurnControls): Promise<Reply> {
  let hadOutput = false;
  const onOutput = (tokens: number) => {
    hadOutput = true;
    controls.onOutput(tokens);
  };
  for (let retries = 0; ; retries++) {
    controls.signal.throwIfAborted();
    try {
      return await readReply(model, prompt, { ...controls, onOutput });
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      const backoff = RETRY_DELAYS_MS[retries];
      if (hadOutput || backoff === undefined || !isTransient(error)) throw haltFor(error, prompt);
      const delay = error.facts.retryAfterMs ?? backoff;
      if (Date.now() + delay >= controls.deadline) throw haltFor(error, prompt);
      await sleep(delay, undefined, { signal: controls.signal });
    }
  }
}
