// What a criterion asks of the executor. The model must never see an expected value, so this is the only
// file that turns criteria into prompt text, and it reads no option that holds one.
import type { Criterion } from '../contract/criteria';
import type { Verification } from '../contract/verification';

interface Demand {
  /** Tools without which the criterion cannot pass. */
  tools: string[];
  /** Fixed sentences for the system prompt. */
  instructions: string[];
  /** What the model is told on recovery, by reason. */
  feedback: Record<string, string>;
}

export function demandOf(criterion: Criterion): Demand {
  switch (criterion.kind) {
    case 'tool_succeeded':
      return {
        tools: [criterion.value],
        instructions: ['An action counts only if you really call its tool.'],
        feedback: {
          not_called: `The tool ${criterion.value} was not called.`,
          call_failed: `No call of ${criterion.value} succeeded.`,
          arguments_differ: `${criterion.value} was not called with the right arguments.`,
          result_differs: `${criterion.value} did not give the required result.`,
        },
      };
    case 'calculation_matches':
      return {
        tools: ['calculator'],
        instructions: [
          'Use the calculator for every calculation, the last step included, and state the result in digits.',
          ...(criterion.conclusion ? ['End with a line that starts with "Answer:" and gives the result.'] : []),
        ],
        feedback: {
          not_called: 'The calculator was not used.',
          call_failed: 'No call of the calculator succeeded.',
          result_differs: 'The calculator never gave the required result. Check your calculation.',
          nothing_calculated: 'The calculator was handed a finished number. Give it the calculation instead.',
          expression_differs: 'The calculator was not given the required calculation.',
          missing_in_answer: 'Your answer does not state the result of the calculation.',
          not_the_conclusion: 'Your answer does not conclude with the required result.',
        },
      };
    case 'source_read':
      return {
        tools: ['read_source'],
        instructions: [
          'Open files with read_source, and name each file that you read in your answer.',
          ...(criterion.complete ? ['Read a file to its end, page by page.'] : []),
        ],
        feedback: {
          not_read: `The source ${criterion.value} was not read.`,
          read_failed: `Reading ${criterion.value} failed.`,
          incomplete_read: `Only a part of ${criterion.value} was read.`,
          not_cited: `Your answer does not name ${criterion.value}.`,
        },
      };
    case 'quotes_supported':
      return {
        tools: ['read_source'],
        instructions: [
          'Support what you say with quotes. Put in double quotation marks only the exact words of a file that you read.',
        ],
        feedback: {
          quote_not_found: 'A quotation is not, word for word, in any file that you read.',
          too_few_quotes: 'You quote too few passages from the files.',
        },
      };
    case 'numbers_supported':
      return {
        tools: ['read_source', 'calculator'],
        instructions: [
          'Take every figure from what a tool returned, and work out every other one with the calculator.',
        ],
        feedback: {
          number_unsupported:
            'A figure does not come from what a tool returned, or from a calculation on such figures.',
          too_few_numbers: 'Too few of your figures come from a tool.',
        },
      };
    case 'document_valid':
      return {
        tools: ['write_document'],
        instructions: ['Save each document with write_document. Showing it in your answer does not save it.'],
        feedback: {
          not_written: `The document ${criterion.value} was not written.`,
          unparseable: `The document ${criterion.value} does not parse in its format.`,
          document_invalid: `The document ${criterion.value} does not have the required structure.`,
        },
      };
    case 'tool_calls_at_most':
      return {
        tools: [],
        instructions: ['Make no call that the task does not need.'],
        feedback: { too_many_calls: `${criterion.value} was called too often.` },
      };
    case 'state_matches':
      return {
        tools: [],
        instructions: ['An action counts only if you really call its tool.'],
        feedback: {
          probe_failed: `The state could not be read with ${criterion.value}.`,
          already_true: 'The state was not brought about by this task.',
          state_differs: `The state that ${criterion.value} shows is not the required one.`,
        },
      };
    case 'answer_contains':
      return {
        tools: [],
        instructions: [],
        feedback: { text_missing: 'Your answer lacks a required text. Read the request again.' },
      };
  }
}

export function recoveryFeedback(criteria: Criterion[], verification: Verification): string {
  const complaints = criteria.flatMap((criterion, index) => {
    const { passed, reason } = verification.criteria[index]!;
    const complaint = demandOf(criterion).feedback[reason] ?? 'A check failed.';
    return passed ? [] : [`- ${complaint}${criterion.hint ? ` Hint: ${criterion.hint}` : ''}`];
  });
  return [
    'Your work was checked, and did not pass:',
    ...new Set(complaints),
    'Put this right, without repeating an action that succeeded. Then give a whole new answer: the earlier one no longer counts.',
  ].join('\n');
}
