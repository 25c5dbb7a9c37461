// `npm run build`: sets up and builds, without serving.
import { build, install } from './steps.mjs';

await install();
await build();
