import { counted, quote } from '../text/wording';
import type { Criterion, CriterionKind } from './criteria';

interface Guide {
  title: string;
  proves: string;
  doesNotProve: string;
}

/** What every page says about each kind of criterion. */
export const CRITERION_GUIDE: Record<CriterionKind, Guide> = {
  calculation_matches: {
    title: 'A calculation gives a number',
    proves: 'The calculator really gave this number, and the answer states it.',
    doesNotProve: 'That it was the right calculation for the question.',
  },
  source_read: {
    title: 'A file is read and named',
    proves: 'The file was really opened, and the answer names it.',
    doesNotProve: 'That the answer follows from what the file says.',
  },
  numbers_supported: {
    title: 'Every figure is traced',
    proves: 'Each number comes from a file that was read, a tool, your message, or a calculation on those.',
    doesNotProve: 'That a figure is the right one for its sentence, or that a date or a number in words has a source.',
  },
  quotes_supported: {
    title: 'Every quote is traced',
    proves: 'Each quoted passage stands, word for word, in a file that was read.',
    doesNotProve: 'That a quote is fair to its context, or who said it.',
  },
  document_valid: {
    title: 'A valid document is written',
    proves: 'The document was written, parses, and has the shape that you ask for.',
    doesNotProve: 'That what the document says is true or complete.',
  },
  answer_contains: {
    title: 'The answer contains a text',
    proves: 'These words are in the answer.',
    doesNotProve: 'That they are true, or what the answer says around them.',
  },
  tool_succeeded: {
    title: 'A tool is used successfully',
    proves: 'The tool was really called, and it reported success.',
    doesNotProve: 'That the call had the effect you wanted, or that the answer reports it truly.',
  },
  state_matches: {
    title: 'A system ends in a state',
    proves: 'Asked afterwards by Proofrun itself, the system gave the expected state.',
    doesNotProve: 'That nothing else changed, or that the state will last.',
  },
  tool_calls_at_most: {
    title: 'A tool is not overused',
    proves: 'The tool was used no more often than allowed, or not at all.',
    doesNotProve: 'That the same thing was not done with another tool.',
  },
};

export const NOT_OFFERED = 'Proofrun does not run code or tests, analyse code, or judge what a text means.';

/** The criterion as the sentence that must be true. */
export function describeCriterion(criterion: Criterion): string {
  switch (criterion.kind) {
    case 'calculation_matches':
      return `The calculator gives ${criterion.value}, and the answer ${criterion.conclusion ? 'concludes with' : 'states'} it`;
    case 'source_read':
      return `${criterion.value} is read${criterion.complete ? ' in full' : ''}, and the answer names it`;
    case 'answer_contains':
      return `The answer contains ${quote(criterion.value)}`;
    case 'numbers_supported':
      return 'Every figure traces to a source, a tool or the message';
    case 'quotes_supported':
      return 'Every quote is in a file that was read';
    case 'document_valid':
      return `${criterion.value} is written, and is valid`;
    case 'state_matches':
      return `${criterion.value} shows the expected state${criterion.changed ? ', which it did not before' : ''}`;
    case 'tool_calls_at_most':
      return `${criterion.value} is ${criterion.max ? `used at most ${counted(criterion.max, 'time')}` : 'not used'}`;
    case 'tool_succeeded':
      return `${criterion.value} is called${criterion.arguments ? ' with the given arguments' : ''} and succeeds`;
  }
}
