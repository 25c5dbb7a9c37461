const HOURS = /(?<![\d:T-])(\d\d?):(\d\d?) ?(?:[-–]|to) ?(\d\d?):(\d\d?)(?![\d:]| ?[ap]\.?m)/gi;

const said = (hour: number, minute: string) =>
  `${hour % 12 || 12}:${minute.padStart(2, '0')} ${hour % 24 < 12 ? 'AM' : 'PM'}`;

/** "9:0-17:30" as people say it. The model does not know that 17:30 is half past five. */
export const withClockTimes = (text: string): string =>
  text.replace(HOURS, (_, ...[from, fromMinute, to, toMinute]: [string, string, string, string]) => {
    return `${said(Number(from), fromMinute)} to ${said(Number(to), toMinute)}`;
  });
