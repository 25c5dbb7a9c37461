/** Users' and models' text must not move the cursor or recolour a terminal, or pose as a line of ours. */
export const printable = (text: string): string =>
  text.replace(/\s+/g, ' ').replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');

export const markOf = (passed: boolean | undefined): string => (passed === undefined ? '?' : passed ? '✓' : '✗');
