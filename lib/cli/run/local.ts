import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readSettings } from '../../config/settings';
import { openRuntime } from '../../runtime';
import { CASES_AT_ONCE } from '../../suites/all-cases';
import type { Backend } from './backend';

/** A runtime on a temporary database. It starts no web server, and can run beside one. */
export async function localBackend(): Promise<Backend> {
  const settings = readSettings(process.env);
  const scratchDir = mkdtempSync(join(tmpdir(), 'proofrun-run-'));
  process.once('exit', () => rmSync(scratchDir, { recursive: true, force: true }));
  const runtime = await openRuntime(settings, scratchDir);
  await runtime.work();
  const { tasks, suites, receipts } = runtime;
  return {
    submitTask: (request) => tasks.submit(request),
    task: tasks.get,
    cancelTask: tasks.cancel,
    report: (id) => receipts.report(id, 'full'),
    submitSuite: suites.submit,
    suite: suites.get,
    cases: (id, cursor) => suites.cases(id, { cursor, limit: CASES_AT_ONCE }),
    cancelSuite: suites.cancel,
    close: () => runtime.stopWork(0).then(runtime.close),
  };
}
