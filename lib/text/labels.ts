// Digits that name something rather than count it: dates, times, identifiers, references, list numbers.
import { enumerationsIn } from './enumerations';
import { applyEdits, unmapped } from './mapped-text';
import { textAt, type Span } from './span';

/** Stands in for each character of a label, so that offsets hold and nothing reads across it. */
const BLANK = '\ufffc';

const LETTER = String.raw`\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}`;
export const CURRENCY_CODE =
  'USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|BRL|MXN|ZAR|SGD|HKD|Rs|Rp|RM|kr';
export const MONTH = String.raw`(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t(?:ember)?)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b`;
const DAY = String.raw`(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?`;
const DAYS = String.raw`${DAY}(?:[-–]${DAY})?`;
const YEAR = String.raw`(?:19|20)\d\d`;
const STARTS = String.raw`(?<![\w\p{Sc}]|\d[.,])`;
/** Digits before one of these are an amount, whatever leads up to them: "in March 25 million", "margin-31%". */
const AMOUNT_FOLLOWS = String.raw`(?:[ \u00a0\u202f]?(?:\\?%(?![\da-fA-F]{2})|[Pp]er ?cent\b)| (?:[Tt]housand|(?:[MmBb]|[Tt]r)illion)\b)`;
const ENDS = String.raw`(?![\w%]|[.,]\d|${AMOUNT_FOLLOWS})`;
/** In the plural these name places only before several numbers: "pages 4 and 5", but not "total pages 576". */
const PLACE_NOUN = '[Pp]age|PAGE|[Ll]ine|[Rr]ow|[Ss]tep|STEP|[Ss]lide|[Pp]aragraph';
const FOREIGN_PLACE = 'Seite|Zeile|Schritt|[Pp]ágina|[Ll]ínea|Paso|[Ll]igne';
const PLACE = String.raw`[Pp]p?\.|[Pp]g\.?|[Pp]ara\.|${FOREIGN_PLACE}|(?<=\w )No\.|(?<!(?:[Bb]ottom|[Pp]er|[Ee]ach) )(?:${PLACE_NOUN})(?:s(?= \d{1,5}(?: ?[-–,&]| and | to )))?`;
const DIVISION = String.raw`[Ss]ections?|[Cc]hapters?|[Cc]lauses?|[Vv]ersion|Article|Table|Figure|Fig\.|Part|Item|Option|Appendix|Exhibit|Sheet|Note|Question|Phase|Source|Doc(?:ument)?`;
/** The rest of "pages 4, 5 and 6" or "(pp. 4, 5)". After "pages 4," alone, the sentence may go on with an amount. */
const MORE_PLACES = String.raw`(?:, \d{1,4}){1,20}(?:,? and \d{1,4}|(?=[)\]]))`;
const EXTENSION = 'pdf|docx?|xlsx?|pptx?|csv|tsv|txt|md|json|jsonl|ya?ml|html?|xml|log|png|jpe?g|zip';
/** "Answer: [45]" is a template filled in, not a citation. */
const FILLED_IN = String.raw`(?<=(?:nswer|NSWER)[*_]{0,3}:[*_ ]{0,4})\[\d{1,3}\][*_. ]{0,4}(?:[\r\n]|$)`;
const AREA_UNIT = '[kcm]?m|ft|in';

const LABELS = [
  // Addresses and filenames
  String.raw`\b(?:https?://|www\.)[^\s<>)\]]+|(?<=\]\()[^()\s]{1,2000}(?=\))`,
  String.raw`(?<![\w.+-])[\w.+-]+@[\w-]+\.[a-zA-Z][\w.-]*`,
  String.raw`(?<![\w.-])[\w.-]+\.(?:${EXTENSION})\b(?::\d{1,5}(?:[-–]\d{1,5})?${ENDS})?`,
  String.raw`\b[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}\b`,
  // What the writer struck out
  String.raw`~~(?=\S)[^~\n]{1,200}(?<=\S)~~`,
  // Dates, times and telephone numbers
  String.raw`(?<![\w\p{Sc}]|\d\.)\d{4}([-/.‑])\d\d?\1\d\d?(?:T[\d:.]+(?:Z|[+-][\d:]+)?)?(?!\d)`,
  String.raw`${STARTS}\d\d?([-/.])\d\d?\1${YEAR}${ENDS}|${STARTS}\d\d?/\d\d?/\d\d${ENDS}`,
  String.raw`${STARTS}${YEAR}[-–/]\d\d${ENDS}|${STARTS}(?:\d{3}-|\(\d{3}\) ?)\d{3}-\d{4}${ENDS}`,
  String.raw`${STARTS}${DAYS}\.?[ -](?:of )?${MONTH}(?:\.?,?[ -]${YEAR}${ENDS})?`,
  String.raw`\b${MONTH}\.? (?:${DAYS}${ENDS}(?:,? ${YEAR}${ENDS})?|${YEAR}${ENDS})`,
  String.raw`\b(?:(?:Q[1-4]|H[12]|FY|${MONTH}) ?['’]|FY (?=[23])|FY ?(?:20)?\d\d[-–/])\d\d${ENDS}`,
  String.raw`\d{4}年\d\d?月(?:\d\d?日)?|${STARTS}\d\d?月\d\d?日`,
  String.raw`${STARTS}\d\d?(?::[0-5]\d){1,2}(?:\.\d+)?(?!\d|,\d{3})`,
  // References
  String.raw`(?!${FILLED_IN})(?<!\\)\[\^?(?:\d{1,3}|\d\d?(?: ?[-–,] ?\d\d?)+)\]|【\d[^】\n]{0,40}】`,
  String.raw`\b(?:${PLACE})[ \u00a0]?\d{1,5}(?:(?:[-–]|(?<=(?:s|pp\.) \d{1,5})(?: ?[-–&] ?| and | to ))\d{1,5}(?! ?[=*×/+])|(?<=(?:s|pp\.) \d{1,5})${MORE_PLACES})?${ENDS}`,
  String.raw`第 ?\d{1,5} ?[步章页頁节節条條行]|(?:步骤|步驟|ステップ) ?\d\d?(?!\d)`,
  String.raw`(?:\b(?:${DIVISION})|[§¶])[ \u00a0]?\d{1,3}(?:\.\d+)*(?:(?:[-–]|(?<=s [\d.]{1,12}) (?:and|to) )\d{1,3}(?:\.\d+)*)?${ENDS}`,
  // Keycaps, which are bullets
  String.raw`(?<=(?:^|\n)[ #*]{0,10})\d\ufe0f?\u20e3(?= [*_]{0,3}\p{L})`,
  // Identifiers, subscripts and the exponents of units
  String.raw`(?<![${LETTER}\d\\])(?!(?:${CURRENCY_CODE}|x)\d)[${LETTER}]+(?![-‐‑]\d{1,9}(?:[.,]\d{1,3}){0,3}${AMOUNT_FOLLOWS})(?:[-‐‑_]|_\{)?\d[${LETTER}\d]*(?:[-‐‑_.]\d[${LETTER}\d]*)*`,
  String.raw`(?<![${LETTER}\d.])\d+(?:\.\d+)?(?!x\d|[eE]\d+(?![${LETTER}\d])|(?:${AREA_UNIT})[23]\b)(?:[${LETTER}]+\d|_[${LETTER}])[\w-]*`,
  String.raw`(?<=\d(?:${AREA_UNIT}))[23]\b|(?<!#)#\d+`,
  String.raw`(?<=[${LETTER}]\}?\$?)(?:\^(?:[-−]?\d(?!\.?\d)|\{[-−]?\d\})|<sup>[-−]?\d</sup>)`,
].map((source) => new RegExp(source, 'gu'));

const HEADING_NUMBER =
  /(?<=^ {0,3}#{1,6} {1,8}[*_]{0,3})\d\d?(?:\.\d\d?)*(?:[.):][*_]* +(?=\S)| +(?=[-–—] |(?![MB]illion|Percent|Thousand|Trillion|[A-Z]{3}\b)\p{Lu}\p{L}))/gmu;
const LIST_NUMBER = /^([ \t>]{0,40}(?:[-+*] )?[*_]{0,3}\(?)(\d{1,4})(?=[.)][*_]{0,3}[ \t]+\S)/gm;

export interface Unlabelled {
  /** The text with every label blanked out. */
  text: string;
  labels: Span[];
}

export function blankLabels(source: string): Unlabelled {
  const labels: Span[] = [];
  const blank = (label: string, start: number) => {
    if (!/\d/.test(label)) return label;
    labels.push({ start, end: start + label.length });
    return BLANK.repeat(label.length);
  };
  const blankAll = (text: string, pattern: RegExp) =>
    text.replace(pattern, (label: string, ...rest: unknown[]) => blank(label, rest.at(-2) as number));

  // A line's number is a list number only if it is 1 or follows one; "576. That is all." is an answer.
  const awaited = new Set<number>();
  const withoutLists = source.replace(LIST_NUMBER, (whole, prefix: string, digits: string, start: number) => {
    const number = Number(digits);
    if (number !== 1 && !awaited.delete(number)) return whole;
    awaited.add(number + 1);
    return prefix + blank(digits, start + prefix.length);
  });
  const unlabelled = [HEADING_NUMBER, ...LABELS].reduce(blankAll, withoutLists);
  const edits = enumerationsIn(unlabelled).map((span) => ({ ...span, text: blank(textAt(source, span), span.start) }));
  return { text: applyEdits(unmapped(unlabelled), edits).text, labels };
}
