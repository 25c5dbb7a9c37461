// Codes in plain words, for the pages and the command alike.
import type { Status } from './task';

export const STATUS_WORDS: Record<Status, string> = {
  queued: 'Queued',
  running: 'Running',
  verified: 'Verified',
  verification_failed: 'Verification failed',
  unverified: 'Nothing was checked',
  execution_failed: 'Execution failed',
  cancelled: 'Cancelled',
};

const REASON_WORDS: Record<string, string> = {
  matched: 'Passed',
  not_called: 'The tool was not called',
  call_failed: 'The call failed',
  arguments_differ: 'Other arguments',
  result_differs: 'Another result',
  nothing_calculated: 'Nothing was calculated',
  expression_differs: 'Another calculation',
  missing_in_answer: 'The answer lacks the number',
  not_the_conclusion: 'The answer concludes otherwise',
  not_read: 'The file was not read',
  read_failed: 'The file could not be read',
  incomplete_read: 'The file was read only in part',
  not_cited: 'The answer does not name the file',
  text_missing: 'The answer lacks the text',
  quote_not_found: 'A quote is not in the sources',
  too_few_quotes: 'Too few quotes',
  number_unsupported: 'A figure has no source',
  too_few_numbers: 'Too few traced figures',
  not_written: 'The document was not written',
  unparseable: 'The document does not parse',
  document_invalid: 'The document has the wrong shape',
  too_many_calls: 'Too many calls',
  probe_failed: 'The state could not be read',
  already_true: 'It was already so',
  state_differs: 'Another state',

  iteration_limit: 'Out of model calls',
  time_limit: 'Out of time',
  token_limit: 'Out of tokens',
  model_error: 'The model failed',
  answer_truncated: 'The answer was cut short',
  empty_answer: 'The model gave no answer',
  context_overflow: 'The prompt did not fit',
  privacy_violation: 'The task had to stay local',
  interrupted: 'The run was interrupted',
  tool_unavailable: 'A tool was not available',
  setup_failed: 'The setup failed',
  internal_error: 'Proofrun failed',
  verification_limit: 'The record was too costly to check',
};

export const reasonInWords = (reason: string): string => REASON_WORDS[reason] ?? reason.replaceAll('_', ' ');

const CAUTION_WORDS: Record<string, string> = {
  result_is_operand: 'The result was already among the numbers given to the calculator.',
  scaled: 'A number has the right digits, but another scale, such as “million”.',
  concludes_otherwise: 'The answer mentions the number, but concludes with another.',
  hedged: 'The answer offers more than that one number.',
  partial_read: 'Only a part of the file was read.',
  other_folder: 'The answer names the file under another folder.',
  inside_word: 'The text was found only inside a longer word.',
  elided: 'A quote leaves words out.',
  rounded: 'A figure is rounded.',
  read_back: 'A figure came back from a system only after the model had sent it there.',
  untraced_fraction: 'A number in a fraction or a power has no source.',
  no_action: 'The model did nothing to that system.',
  from_message: 'A figure comes only from the sender’s own message.',
};

/** For a verdict that is shared without its content, and so without the caution's own message. */
export const cautionInWords = (code: string): string => CAUTION_WORDS[code] ?? code.replaceAll('_', ' ');

export function durationInWords(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function sizeInWords(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 2 ** 20 ? `${Math.round(bytes / 1024)} KiB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}
