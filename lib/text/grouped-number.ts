const GROUPED = /^-?[1-9]\d{0,2}(?:[,_'’\p{Zs}]\d{3})+(?:\.\d+)?$/u;

/** A setting that is written with its thousands set apart: 10,000 or 10 000 or 10_000. */
export const readGroupedNumber = (text: string): number | undefined =>
  GROUPED.test(text) ? Number(text.replace(/[^\d.-]/g, '')) : undefined;
