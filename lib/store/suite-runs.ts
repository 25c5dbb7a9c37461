// A suite moves on inside the transactions that end its runs: their counts and the next runs commit with them.
import type { Status } from '../contract/task';
import { recordEnding, runAt, tallyOf, totalsOf, type Ledger, type Shape } from '../suites/ledger';
import { applyChanges } from './changes';
import type { Session } from './database';
import { newTask, type Admitted } from './new-task';

export interface RunEnding {
  suiteId: string;
  case: number;
  model: string;
  status: Status;
}

export interface SuiteState {
  id: string;
  shape: Shape;
  ledger: Ledger;
}

export const toState = (row: { id: string; shape: string; ledger: string }): SuiteState => ({
  id: row.id,
  shape: JSON.parse(row.shape),
  ledger: JSON.parse(row.ledger),
});

/** Makes tasks of as many further runs as the window has room for. */
async function release(session: Session, { id, shape, ledger }: SuiteState): Promise<void> {
  const { total, released, finished } = totalsOf(ledger);
  const room = Math.min(shape.window - (released - finished), total - released);
  // A wide window is refilled in batches, which costs less than one run at a time.
  if (room < Math.max(1, Math.min(Math.floor(shape.window / 64) * 8, total - released))) return;

  const runs = Array.from({ length: room }, (_, index) => runAt(shape, released + index));
  const where = { suiteId: id, position: { in: [...new Set(runs.map(({ task }) => task))] } };
  const rows = await session.transaction.suiteTask.findMany({ where, select: { position: true, spec: true } });
  const specs = new Map(rows.map(({ position, spec }) => [position, JSON.parse(spec) as Admitted]));
  const changes = runs.map((run) => {
    const spec = specs.get(run.task)!;
    const model = run.model ?? spec.model;
    tallyOf(ledger, model).released++;
    return newTask({ ...spec, model }, { id, case: run.case, trial: run.trial }).change;
  });
  await applyChanges(session, changes);
}

/** Changes a suite's ledger. Reading it by an update locks its row, so writers on other machines wait their turn. */
export async function advanceSuite(
  session: Session,
  id: string,
  change: (ledger: Ledger) => unknown,
): Promise<SuiteState> {
  const { suite } = session.transaction;
  const row = await suite.update({ where: { id }, data: { revision: { increment: 1 } } });
  const state = toState(row);
  await change(state.ledger);
  await release(session, state);
  const { total, released, finished } = totalsOf(state.ledger);
  const finishedAt = row.finishedAt ?? (finished === total ? new Date() : null);
  await suite.updateMany({
    where: { id },
    data: { ledger: JSON.stringify(state.ledger), unreleased: total - released, finishedAt },
  });
  return state;
}

async function count(
  { transaction: { suiteCase } }: Session,
  suiteId: string,
  ledger: Ledger,
  endings: RunEnding[],
): Promise<void> {
  const where = {
    suiteId,
    position: { in: endings.filter(({ status }) => status === 'verified').map((ending) => ending.case) },
  };
  const stored = where.position.in.length ? await suiteCase.findMany({ where }) : [];
  const verified = new Map(stored.map((row) => [row.position, row.verified]));
  for (const { case: position, model, status } of endings) {
    const before = verified.get(position) ?? 0;
    recordEnding(ledger, model, status, before);
    if (status === 'verified') verified.set(position, before + 1);
  }
  if (stored.length) await suiteCase.deleteMany({ where });
  if (verified.size)
    await suiteCase.createMany({
      data: [...verified].map(([position, times]) => ({ suiteId, position, verified: times })),
    });
}

export async function settleRuns(session: Session, endings: RunEnding[]): Promise<void> {
  // In one order everywhere, so that two writers cannot each hold a suite that the other needs.
  for (const id of [...new Set(endings.map(({ suiteId }) => suiteId))].sort()) {
    await advanceSuite(session, id, (ledger) =>
      count(
        session,
        id,
        ledger,
        endings.filter(({ suiteId }) => suiteId === id),
      ),
    );
  }
}
