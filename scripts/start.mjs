// `npm start`, and with --dev `npm run dev`: sets up what is missing, then serves.
import { build, bundle, install } from './steps.mjs';

await install();
await (process.argv.includes('--dev') ? bundle() : build());
process.argv.splice(2, 0, 'serve');
await import(new URL('../dist/proofrun.mjs', import.meta.url).href);
