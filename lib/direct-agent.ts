import { Agent } from 'undici';

/** For every outgoing request. It reads no proxy variable, and has no time-outs: a large model can take minutes to load. */
export const directAgent = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
