import type { AnswerDelta, StreamEvent } from '../contract/events';
import { hasEnded } from '../contract/task';
import type { Bus, Notice } from '../queue/bus';
import type { LogParts } from '../run/task-log';
import { toEvent } from '../store/event-rows';

/** A notice can be missed, so the store is asked this often even when none came. */
const RECHECK_MS = 5000;

/** Listens from now on. `next` resolves once `keep` has accepted a notice, on abort, or after a quiet while. */
function listen(bus: Bus, id: string, signal: AbortSignal, keep: (notice: Notice) => boolean) {
  let heard = false;
  let wake = () => {};
  const rouse = () => {
    heard = true;
    wake();
  };
  const unsubscribe = bus.subscribe(id, (notice) => keep(notice) && rouse());
  signal.addEventListener('abort', rouse);
  return {
    async next(): Promise<'heard' | 'quiet'> {
      if (!heard) {
        let timer;
        await new Promise<void>((resolve) => (timer = setTimeout((wake = resolve), RECHECK_MS)));
        clearTimeout(timer);
      }
      const result = heard ? 'heard' : 'quiet';
      heard = false;
      return result;
    },
    close() {
      unsubscribe();
      signal.removeEventListener('abort', rouse);
    },
  };
}

/** Resolves when the task has ended or is gone, or on abort. */
export async function untilEnded({ store, bus }: LogParts, id: string, signal: AbortSignal): Promise<void> {
  const notices = listen(bus, id, signal, (notice) => notice.type === 'stored' && notice.ended);
  try {
    while (!signal.aborted && !hasEnded((await store.history.statusOf(id)) ?? 'cancelled')) await notices.next();
  } finally {
    notices.close();
  }
}

/** Joins a delta to the one before it, so that a slow reader holds no more than the turn's text. */
function joined(earlier: AnswerDelta | undefined, delta: AnswerDelta): AnswerDelta {
  const kept = earlier?.turn === delta.turn ? delta.offset - earlier.offset : -1;
  if (!earlier || kept < 0 || kept > earlier.text.length) return delta;
  return { ...earlier, text: earlier.text.slice(0, kept) + delta.text };
}

/** The stored events after `afterSeq`, then live ones, until the task ends. An empty batch says that it is quiet. */
export async function* follow(
  { store, bus }: LogParts,
  id: string,
  afterSeq: number,
  signal: AbortSignal,
): AsyncGenerator<StreamEvent[]> {
  const pending: { stored: boolean; delta?: AnswerDelta } = { stored: true };
  const notices = listen(bus, id, signal, (notice) => {
    if (notice.type === 'stored') pending.stored = true;
    if (notice.type === 'answer.delta') pending.delta = joined(pending.delta, notice);
    return notice.type === 'stored' || notice.type === 'answer.delta';
  });
  try {
    bus.publish(id, { type: 'watch' });
    for (
      let seq = afterSeq, repliedTurn = 0, quiet = true;
      !signal.aborted;
      quiet = (await notices.next()) === 'quiet'
    ) {
      const { stored, delta } = pending;
      Object.assign(pending, { stored: false, delta: undefined });
      // Asked before the log is read, so that an ending in between is read too.
      const wasOver = quiet && hasEnded((await store.history.statusOf(id)) ?? 'cancelled');
      const events = stored || quiet ? (await store.logs.read(id, seq)).map(toEvent) : [];
      for (const event of events) {
        seq = event.seq;
        if (event.type === 'model.replied') repliedTurn = event.turn;
        if (event.type === 'plan.recorded') bus.publish(id, { type: 'watch' });
      }
      const over = wasOver || events.at(-1)?.type === 'task.finished';
      yield delta && !over && delta.turn > repliedTurn ? [...events, delta] : events;
      if (over) return;
    }
  } finally {
    notices.close();
  }
}
