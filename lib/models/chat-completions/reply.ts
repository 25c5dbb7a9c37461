import { StreamingToolCallTracker, type StreamingToolCallDelta } from '@ai-sdk/provider-utils';
import type { Block } from '../../contract/events';
import type { TokenCounts, Turn } from '../../contract/task';
import { newCallId } from '../call-ids';
import { countsOf, type ModelCall, type TurnPiece } from '../model';
import { chunksOf, type Delta, type Fragment } from './chunks';
import { ReasoningFields } from './reasoning-fields';

type CallDelta = StreamingToolCallDelta & { signature?: string | null };

/** Puts calls together from their fragments. The SDK's tracker copes with missing, shared and reused ids and indexes. */
class Calls {
  private readonly whole: ModelCall[] = [];
  /** One for each whole call, with Gemini's signature if it has one. */
  readonly blocks: Block[] = [];
  /** The tracker needs a call's name first, which some servers send last. */
  private readonly unnamed = new Map<number, CallDelta>();
  private readonly named = new Set<number>();
  private readonly tracker = new StreamingToolCallTracker<CallDelta>(
    {
      enqueue: (made) => {
        if (made?.type !== 'tool-call') return;
        const signature = made.providerMetadata?.google?.signature as string | undefined;
        this.whole.push({ id: made.toolCallId, name: made.toolName, arguments: made.input });
        const extra_content = signature && { google: { thought_signature: signature } };
        this.blocks.push(extra_content ? { type: 'call', data: { extra_content } } : { type: 'call' });
      },
    },
    {
      generateId: newCallId,
      extractMetadata: ({ signature }) => (signature ? { google: { signature } } : undefined),
      buildToolCallProviderMetadata: (metadata) => metadata,
    },
  );

  /** Gives the text of the arguments that the fragment adds. */
  add({ index, id, function: called, extra_content }: Fragment): string {
    const given = called?.arguments ?? '';
    const written = typeof given === 'string' ? given : JSON.stringify(given);
    const earlier = this.unnamed.get(index ?? -1);
    const delta = {
      index,
      id: earlier?.id ?? id,
      function: { name: called?.name, arguments: (earlier?.function?.arguments ?? '') + written },
      signature: earlier?.signature ?? extra_content?.google?.thought_signature,
    };
    if (typeof index === 'number' && !called?.name && !this.named.has(index)) this.unnamed.set(index, delta);
    else {
      this.unnamed.delete(index ?? -1);
      this.named.add(index ?? -1);
      this.tracker.processDelta(delta);
    }
    return written;
  }

  /** Throws for a call that never got a name. */
  end(): ModelCall[] {
    for (const delta of this.unnamed.values()) this.tracker.processDelta(delta);
    this.tracker.flush();
    return this.whole;
  }
}

function* textsOf({ content, reasoning_content, reasoning, refusal }: Delta): Generator<TurnPiece> {
  const thought = reasoning_content || reasoning;
  if (thought) yield { type: 'reasoning', text: thought };
  const blocks = typeof content === 'string' ? [{ type: 'text', text: content, thinking: null }] : (content ?? []);
  for (const block of blocks) {
    if (block.type === 'text' && block.text) yield { type: 'text', text: block.text };
    for (const { text } of block.thinking ?? []) if (text) yield { type: 'reasoning', text };
  }
  if (refusal) yield { type: 'text', text: refusal };
}

/** "stop", and what some servers say in its place. */
const NORMAL_ENDS = ['stop', 'eos', 'eos_token', 'end_turn', 'stop_sequence', 'STOP'];

/** Of all the reasons that were given, since a closing "stop" must not hide that the answer was cut. */
function finishOf(reasons: string[], hasCalls: boolean): Turn['finish'] {
  if (reasons.includes('length')) return 'length';
  if (reasons.includes('content_filter')) return 'filtered';
  // A turn whose announced call never came is no answer.
  const isNormal = (reason: string) =>
    NORMAL_ENDS.includes(reason) || (hasCalls && /^(?:tool_calls|function_call)$/.test(reason));
  return reasons.every(isNormal) ? 'stop' : 'other';
}

/** A stream that gives no finish reason was cut, and gets no `finish` piece. */
export async function* piecesOf(body: AsyncIterable<Uint8Array>): AsyncGenerator<TurnPiece> {
  const calls = new Calls();
  const reasoning = new ReasoningFields();
  const reasons = new Set<string>();
  let usage: TokenCounts = { input_tokens: null, output_tokens: null };
  let isRefusal = false;
  for await (const { choices, usage: counts } of chunksOf(body)) {
    if (counts) usage = countsOf(counts.prompt_tokens, counts.completion_tokens, counts.total_tokens);
    const { delta, finish_reason } = choices?.[0] ?? {};
    if (finish_reason) reasons.add(finish_reason);
    if (!delta) continue;
    isRefusal ||= Boolean(delta.refusal);
    reasoning.hear(delta);
    yield* textsOf(delta);
    for (const fragment of delta.tool_calls ?? []) yield { type: 'progress', text: calls.add(fragment) };
  }
  if (!reasons.size) return;
  const whole = calls.end();
  for (const call of whole) yield { type: 'call', call };
  const finish = isRefusal ? 'filtered' : finishOf([...reasons], whole.length > 0);
  const replay = { blocks: [...reasoning.blocks, ...calls.blocks], data: reasoning.data };
  yield { type: 'finish', finish, usage, replay };
}
