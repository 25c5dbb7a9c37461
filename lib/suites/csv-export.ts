import type { Case } from '../contract/suites';
import type { Status } from '../contract/task';

/** A spreadsheet takes a cell that begins with one of these for a formula, unless an apostrophe comes first. */
const FORMULA = /^[\s\p{Cf}]*[=+\-@＝＋－＠]|^[\t\r\n]/u;
/** Where the list separator is a semicolon, what follows one may begin a cell too. */
const INNER_FORMULA = /(?<=[;\t\r\n][ "]{0,8})(?=[=+\-@])/g;

const cell = (text: string) =>
  `"${(FORMULA.test(text) ? `'${text}` : text).replace(INNER_FORMULA, "'").replaceAll('"', '""')}"`;

const HEADER = 'name,model,trials,verified,reasons,task_ids,failed,cancelled,pending';
const NO_FAILURE: Status[] = ['verified', 'cancelled', 'queued', 'running'];

function row({ name, model, has_criteria, trials, verified, cancelled, pending, runs, task_ids }: Case): string {
  const reasons = new Set(
    runs.flatMap(({ status, reason }) => (NO_FAILURE.includes(status) ? [] : (reason ?? status))),
  );
  // A case that checks nothing can neither pass nor fail.
  const failed = has_criteria ? trials - verified - cancelled - pending : '';
  const details = [cell([...reasons].join(' ')), cell(task_ids.join(' '))];
  return [cell(name), cell(model), trials, verified, ...details, failed, cancelled, pending].join(',');
}

/** The byte order mark makes Excel read it as UTF-8. */
export const casesAsCsv = (cases: Case[]): string => `\ufeff${[HEADER, ...cases.map(row)].join('\r\n')}\r\n`;
