import type { Case } from '../contract/suites';

/** A spreadsheet takes a cell that begins with one of these for a formula, unless an apostrophe comes first. */
const FORMULA = /^[\s\p{Cf}]*[=+\-@＝＋－＠]|^[\t\r\n]/u;
/** Where the list separator is a semicolon, what follows one may begin a cell too. */
const INNER_FORMULA = /(?<=[;\t\r\n][ "]{0,8})(?=[=+\-@])/g;

const cell = (text: string) =>
  `"${(FORMULA.test(text) ? `'${text}` : text).replace(INNER_FORMULA, "'").replaceAll('"', '""')}"`;

function row({ name, model, trials, verified, runs, task_ids }: Case): string {
  const reasons = new Set(runs.flatMap(({ status, reason }) => (status === 'verified' ? [] : (reason ?? status))));
  return [cell(name), cell(model), trials, verified, cell([...reasons].join(' ')), cell(task_ids.join(' '))].join(',');
}

/** The byte order mark makes Excel read it as UTF-8. */
export const casesAsCsv = (cases: Case[]): string =>
  `\ufeff${['name,model,trials,verified,reasons,task_ids', ...cases.map(row)].join('\r\n')}\r\n`;
