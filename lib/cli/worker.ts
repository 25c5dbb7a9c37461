import { readSettings } from '../config/settings';
import { surviveLogFailures } from '../logger';
import { PROVIDER_TYPES } from '../models/provider-types/registry';
import { monitor } from '../monitor';
import { openRuntime } from '../runtime';
import { exitOnStopSignal } from './signals';
import { UsageError } from './terminal';

export async function work(): Promise<void> {
  const settings = readSettings(process.env, PROVIDER_TYPES);
  if (!settings.databaseUrl)
    throw new UsageError('A worker needs PROOFRUN_DATABASE_URL: on the embedded database, the server runs the tasks.');
  surviveLogFailures();
  const runtime = await openRuntime(settings);
  monitor(runtime);
  await runtime.work();
  exitOnStopSignal(() => runtime.stopWork().then(runtime.close));
  console.log(`The worker is ready, and runs ${settings.concurrency} tasks at once`);
}
