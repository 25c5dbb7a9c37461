// A table in words, for the model that writes the next query.
import type { QueriedTable, TableColumn } from '../../contract/queries';
import { quotedName } from '../../text/sql';
import { counted, listed } from '../../text/wording';

const MOST_COLUMNS = 100;

const describeColumn = ({ name, type, unit }: TableColumn) => `${quotedName(name)} (${type}${unit ? `, ${unit}` : ''})`;

export function describeTable({ name, title, columns, rows, notes }: QueriedTable): string {
  const shape = `${counted(rows, 'row')} and the columns ${listed(columns.map(describeColumn), MOST_COLUMNS)}`;
  const around = title ? [`Around it stands: ${title}`] : [];
  return [`The table ${quotedName(name)} has ${shape}.`, ...notes, ...around].join('\n');
}
