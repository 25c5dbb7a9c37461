const MIB = 1024 * 1024;

/** The fixed limits of the product. Past one, the answer is a refusal that names it. */
export const LIMITS = {
  bodyBytes: 2 * MIB,
  messageCharacters: 200_000,
  criteria: 100,
  waitingTasks: 200_000,
  suiteBytes: 32 * MIB,
  suiteRuns: 100_000,
  callsPerTurn: 64,
  /** The calls past `callsPerTurn` are refused one by one, up to here. A turn with more ends the task. */
  recordedCallsPerTurn: 256,
  outputBytes: MIB,
  receiptBytes: 256 * MIB,
  sourceBytes: 50 * MIB,
  unpackedBytes: 200 * MIB,
} as const;

export const inMebibytes = (bytes: number): string => `${bytes / MIB} MiB`;
