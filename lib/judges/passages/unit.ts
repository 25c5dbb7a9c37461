import type { Span } from '../../text/span';

/** The smallest stretch of a source that is picked: a sentence, a row, a record or a field. */
export interface Unit extends Span {
  /** As a judge reads it. A row comes with its headers, and a field with its name. */
  words: string;
  /** In a JSON text, the same for all units of one item of a list. */
  item?: number;
  /** For a field that is true, false or null: its key, and the key over it. */
  flag?: Flag;
}

export interface Flag {
  name: string;
  parent: string;
  value: boolean | null;
}
