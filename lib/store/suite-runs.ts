// A suite moves on inside the transactions that end its runs: their counts and the next runs commit with them.
import type { Status } from '../contract/task';
import { applyChanges } from './changes';
import type { Session } from './database';
import { newTask, type Admitted } from './new-task';
import { valuesOf } from './sql';
import { recordEnding, runAt, tallyOf, totalsOf, type Ledger, type Shape } from './suite-ledger';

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

type SuiteRow = { id: string; shape: string; ledger: string };

export const toState = (row: SuiteRow): SuiteState => ({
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
export async function advanceSuite(session: Session, id: string, change: (ledger: Ledger) => unknown): Promise<void> {
  const { transaction } = session;
  const [row] = await transaction.$queryRaw<
    SuiteRow[]
  >`UPDATE "Suite" SET unreleased = unreleased WHERE id = ${id} RETURNING id, shape, ledger`;
  if (!row) return; // deleted while someone was cancelling it
  const state = toState(row);
  await change(state.ledger);
  await release(session, state);
  const { total, released, finished } = totalsOf(state.ledger);
  await transaction.$executeRaw`UPDATE "Suite" SET ledger = ${JSON.stringify(state.ledger)}, unreleased = ${total - released} WHERE id = ${id}`;
  if (finished === total)
    await transaction.suite.updateMany({ where: { id, finishedAt: null }, data: { finishedAt: new Date() } });
}

/** Adds the verified runs to their cases, and gives each of those cases' count as it was before. */
async function addVerified(
  { transaction }: Session,
  suiteId: string,
  endings: RunEnding[],
): Promise<Map<number, number>> {
  const added = new Map<number, number>();
  for (const ending of endings)
    if (ending.status === 'verified') added.set(ending.case, (added.get(ending.case) ?? 0) + 1);
  if (!added.size) return added;
  const rows = await transaction.$queryRaw<{ position: number | bigint; verified: number | bigint }[]>`
    INSERT INTO "SuiteCase" ("suiteId", position, verified) VALUES ${valuesOf([...added].map((counted) => [suiteId, ...counted]))}
    ON CONFLICT ("suiteId", position) DO UPDATE SET verified = "SuiteCase".verified + excluded.verified
    RETURNING position, verified`;
  return new Map(
    rows.map(({ position, verified }) => [Number(position), Number(verified) - added.get(Number(position))!]),
  );
}

async function count(session: Session, suiteId: string, ledger: Ledger, endings: RunEnding[]): Promise<void> {
  const verified = await addVerified(session, suiteId, endings);
  for (const { case: position, model, status } of endings) {
    const before = verified.get(position) ?? 0;
    recordEnding(ledger, model, status, before);
    if (status === 'verified') verified.set(position, before + 1);
  }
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
