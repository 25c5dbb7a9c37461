import { readAccess, readSettings } from '../config/settings';
import { surviveLogFailures } from '../logger';
import { PROVIDER_TYPES } from '../models/provider-types/registry';
import { exitOnStopSignal } from './signals';

export async function serve({ dev = false, replaceKey = false }): Promise<void> {
  const settings = { ...readSettings(process.env, PROVIDER_TYPES), replaceKey };
  const access = readAccess(process.env);
  surviveLogFailures();
  // Next.js and React read these as they load.
  Object.assign(process.env, { NODE_ENV: dev ? 'development' : 'production', NEXT_TELEMETRY_DISABLED: '1' });
  const { startServer } = await import('../http/server');
  const server = await startServer(settings, access, dev);
  console.log(`Proofrun is ready at ${access.publicUrl?.origin ?? server.url}`);
  if (access.publicUrl) console.log(`It listens on ${server.url}`);
  exitOnStopSignal(server.stop);
}
