// Spelt out here, because what `Intl` knows differs between machines and a verdict must not.
const ENGLISH = 'january february march april may june july august september october november december';
const ENGLISH_SHORT = 'jan feb mar apr may jun jul aug sep/sept oct nov dec';

const OTHER_LANGUAGES = [
  'januar/jänner februar märz/maerz april mai juni juli august september oktober november dezember',
  'janvier/janv février/fevrier/févr mars avril/avr mai juin juillet/juil août/aout septembre octobre novembre décembre/decembre/déc',
  'enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre diciembre',
  'gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre',
  'janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro',
  'januari februari maart/marts april mei/maj juni juli augustus/augusti september oktober november desember',
  'stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia',
  'января февраля марта апреля мая июня июля августа сентября октября ноября декабря',
  'январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь',
];

/** Several of these are English words, so they name a month only between a day and a year. */
const OTHER_SHORT = 'ene/gen fev mär/mrz/mrt abr mag giu lug ago set okt/ott/out nov dez/dic/des';

const numbered = (names: string) =>
  names.split(' ').flatMap((spellings, index) => spellings.split('/').map((name) => [name, index + 1] as const));

/** In lower case, with each month's number. */
export const MONTHS: ReadonlyMap<string, number> = new Map(
  [ENGLISH, ENGLISH_SHORT, ...OTHER_LANGUAGES, OTHER_SHORT].flatMap(numbered),
);

const namesIn = (...lists: string[]) => new Set(lists.flatMap(numbered).map(([name]) => name));
const english = namesIn(ENGLISH, ENGLISH_SHORT);
const otherShort = namesIn(OTHER_SHORT);

export const isEnglishMonth = (name: string): boolean => english.has(name);

export const needsDayAndYear = (name: string): boolean => otherShort.has(name) && !english.has(name);
