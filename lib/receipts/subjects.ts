import { documentsOf } from '../contract/documents';
import type { FullPredicate, Subject } from '../contract/receipt';
import { sha256Hex, utf8 } from './bytes';

export const subjectOf = (name: string, content: string): Subject => ({
  name,
  digest: { sha256: sha256Hex(utf8(content)) },
});

/** What the task produced. */
export function productSubjects({ answer, evidence }: FullPredicate): Subject[] {
  const documents = documentsOf(evidence).map(({ name, content }) => subjectOf(name, content));
  return answer === null ? documents : [subjectOf('answer', answer), ...documents];
}
