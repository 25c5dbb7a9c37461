// Identifiers such as RF-2291, HAT136 and credit_card_4421486. One fails only beside others of its prefix and shape.
import { distance } from 'fastest-levenshtein';
import { CURRENCY_CODE } from '../../../text/labels';
import { once } from '../../record';
import type { Passage } from '../passages';
import {
  firstOfEach,
  foundAt,
  notFound,
  statedIn,
  type Claim,
  type Mention,
  type Outcome,
  type Stated,
} from './mentions';
import { nearestFinder } from './nearest';

const SEPARATOR = '[-‐‑–_#]';
/** From the first digit on. A word after a hyphen, as in "RF-2291-related", is no part of it. */
const SERIAL = String.raw`\d[\dA-Za-z]{0,40}(?:[-‐‑_](?=[A-Za-z]{0,8}\d)[\dA-Za-z]{1,40}){0,6}(?![\dA-Za-z]|\.\d)`;
const PREFIX = String.raw`[A-Z]{1,12}(?:[-_][A-Z]{1,12}){0,3}${SEPARATOR}?|(?:[A-Za-z]{1,20}_){1,4}|#`;
const IDENTIFIER = new RegExp(String.raw`(?<![A-Za-z\d&])(?:${PREFIX})${SERIAL}`, 'g');
/** These lead up to an amount or a year. */
const NO_PREFIX = new RegExp(String.raw`^(?:${CURRENCY_CODE}|[FC]Y|[QH](?=[1-4]\D))(?![A-Za-z])`);
/** Fewer digits make a name: Q3, B12, COVID-19. With a hyphen and a leading zero, they still number something. */
const IS_NUMBERED = /(?:\d\D*){3}|[-_]0\d/;

export function* identifiersIn(text: string): Generator<Mention<string>> {
  for (const { 0: written, index } of text.matchAll(IDENTIFIER)) {
    if (NO_PREFIX.test(written) || !IS_NUMBERED.test(written)) continue;
    yield { start: index, end: index + written.length, readings: [written] };
  }
}

const plain = (identifier: string) => identifier.toUpperCase().replace(/[^A-Z\d]/g, '');
const prefixOf = (identifier: string) => /^\D*/.exec(identifier)![0];
const serialOf = (identifier: string) => identifier.slice(prefixOf(identifier).length);

/** Case, separators and leading zeros aside. */
const keyOf = (identifier: string) => plain(identifier).replace(/^(\D*)0+/, '$1');

/** The prefix, and the lengths of what follows it. */
const shapeOf = (identifier: string) =>
  [
    plain(prefixOf(identifier)),
    ...serialOf(identifier)
      .split(/[-‐‑_]/)
      .map(({ length }) => length),
  ].join();

/** Finds what has one of the claims' prefixes, however it is joined to its digits. */
function readerFor(claims: Claim<string>[]) {
  const prefixes = new Set(
    claims.map(({ readings }) =>
      prefixOf(readings[0]!)
        .match(/[A-Za-z]+/g)
        ?.join('[-_ ]?'),
    ),
  );
  const choices = [...prefixes].map((prefix) => (prefix ? `${prefix}(?: ?${SEPARATOR}| )?` : '#'));
  const pattern = new RegExp(String.raw`(?<![a-z\d])(?:${choices.join('|')})${SERIAL}`, 'gi');
  return function* (text: string): Generator<Mention<string>> {
    for (const { 0: written, index } of text.matchAll(pattern)) {
      yield { start: index, end: index + written.length, readings: [written] };
    }
  };
}

/** "#4417" may stand in a source as a plain 4417, or at the end of another identifier. */
function serialsIn(passages: Passage[]): Set<string> {
  return new Set(passages.flatMap(({ text }) => text.match(/\d{3,}/g) ?? []));
}

export function traceIdentifiers(claims: Claim<string>[], passages: Passage[]): Outcome[] {
  if (!claims.length) return [];
  const byKey = firstOfEach(statedIn(passages, readerFor(claims)), keyOf);
  const byShape = once(() => {
    const shapes = new Map<string, Stated<string>[]>();
    for (const one of byKey.values()) {
      const shape = shapeOf(one.value);
      if (!shapes.has(shape)) shapes.set(shape, []);
      shapes.get(shape)!.push(one);
    }
    return shapes;
  });
  const serials = once(() => serialsIn(passages));
  const nearestTo = nearestFinder<string>(claims.length, (claimed, other) => -2 * distance(claimed, other));

  return claims.flatMap((claim) => {
    const identifier = claim.readings[0]!;
    const same = byKey.get(keyOf(identifier));
    if (same) return foundAt(claim, same);
    const kin = byShape().get(shapeOf(identifier));
    if (!kin || (identifier.startsWith('#') && serials().has(serialOf(identifier)))) return [];
    return notFound(claim, 'identifier', nearestTo(claim, kin));
  });
}
