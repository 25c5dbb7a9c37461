import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeAnyText, UnreadEncoding } from './any-encoding';
import { decodeAs } from './encoding';

const hex = (digits: string) => Buffer.from(digits, 'hex');
const WESTERN = decodeAs(
  'windows-1252',
  Uint8Array.from({ length: 256 }, (_, byte) => byte),
);
const western = (text: string) => Uint8Array.from(text, (character) => WESTERN.indexOf(character));

const SAMPLES = [
  ['Shift-JIS', '都市,売上\n東京,30\n大阪,20\n', '93738e732c94848fe30a938c8b9e2c33300a91e58de32c32300a'],
  ['EUC-JP', '売上は前年より増えました。', 'c7e4bee5a4cfc1b0c7afa4e8a4eac1fda4a8a4dea4b7a4bfa1a3'],
  ['ISO-2022-JP', '売上は増えました。', '1b244247643e65244f417d2428245e2437243f21231b2842'],
  ['GB18030', '今年的销售收入比去年增长了。', 'bdf1c4eab5c4cffacadbcad5c8ebb1c8c8a5c4ead4f6b3a4c1cba1a3'],
  ['Big5', '今年的銷售收入比去年增加了。', 'a4b5a67eaababe50b0e2a6aca44aa4f1a568a67ebc57a55ba446a143'],
  ['EUC-KR', '올해 매출이 작년보다 늘었습니다.', 'bfc3c7d820b8c5c3e2c0cc20c0dbb3e2bab8b4d920b4c3befabdc0b4cfb4d92e'],
  [
    'Windows-1250',
    'Sprzedaż wzrosła w całym kraju, a koszty spadły.',
    '5370727a656461bf20777a726f73b3612077206361b3796d206b72616a752c2061206b6f737a74792073706164b3792e',
  ],
  [
    'Windows-1250',
    'Tržby v příštím čtvrtletí ještě vzrostou.',
    '54729e627920762070f8ed9a74ed6d20e8747672746c6574ed206a659a74ec20767a726f73746f752e',
  ],
  ['Windows-1251', 'Город;Продажи\nМосква;30\n', 'c3eef0eee43bcff0eee4e0e6e80acceef1eae2e03b33300a'],
  ['KOI8-R', 'Продажи выросли за год.', 'f0d2cfc4c1d6c920d7d9d2cfd3ccc920dac120c7cfc42e'],
  ['IBM866', 'Продажи выросли за год.', '8fe0aea4a0a6a820a2ebe0aee1aba820a7a020a3aea42e'],
  ['Windows-1253', 'Οι πωλήσεις αυξήθηκαν φέτος.', 'cfe920f0f9ebdef3e5e9f220e1f5eedee8e7eae1ed20f6ddf4eff22e'],
  [
    'Windows-1254',
    'Satışlar bu yıl geçen yıla göre arttığı için kâr yükseldi.',
    '536174fdfe6c61722062752079fd6c206765e7656e2079fd6c612067f672652061727474fdf0fd2069e7696e206be2722079fc6b73656c64692e',
  ],
  ['Windows-1255', 'המכירות עלו השנה בכל הארץ', 'e4eeebe9f8e5fa20f2ece520e4f9f0e420e1ebec20e4e0f8f5'],
  ['Windows-1256', 'ارتفعت المبيعات هذا العام', 'c7d1cadddaca20c7e1e3c8eddac7ca20e5d0c720c7e1dac7e3'],
];

test.each(SAMPLES)('reads %s: %j', (_, text, bytes) => expect(decodeAnyText(hex(bytes))).toBe(text));

test.each(SAMPLES)('reads %s that begins late in a file', (_, text, bytes) => {
  const rows = 'id,amount\n'.repeat(30_000);
  expect(decodeAnyText(Buffer.concat([Buffer.from(rows), hex(bytes)]))?.slice(rows.length)).toBe(text);
});

test.each([
  'Café',
  'One stray\x8f byte',
  '25°C',
  '£5',
  'it’s',
  '“quoted”',
  'Núñez',
  'Škoda',
  'Il database è occupato',
  'Größe;Maß\nÖl;süß',
  'Ação, coração, pão',
  '5€/kg, 20m³/h, 3µg/m³',
  'CO²e in kWh/m²a',
  'name¦city¦sum',
  'São Tomé;Curaçao;Côte d’Ivoire;Åland',
])('a short Western text stays Western: %j', (text) => {
  for (const whole of [text, `Item,Price\n${`Rent,${text}\n`.repeat(40)}`])
    expect(decodeAnyText(western(whole))).toBe(whole);
});

test.each([
  [
    'DOS code page 850',
    hex('44696520477294e16520646572204c6965666572756e6720668172204d816e6368656e207775726465206765846e646572742e'),
  ],
  [
    'a variant of EUC-KR',
    hex(
      'bfc3c7d820b8c5c3e2c0cc20c0dbb3e2bab8b4d920b4c3befabdc0b4cfb4d92e20bbf5b7cebfee20c1a6c7b0c0c720c6c7b8c5b0a120b8b9bed2b0ed20b0edb0b4c0c720b9ddc0c0b5b520c1c1bed2bdc0b4cfb4d92e208c63bee4',
    ),
  ],
  ['UTF-32', hex('0000feff00000041')],
  ['ISO-2022-KR', Buffer.from('\x1b$)C\x0e8EC\x0f')],
])('refuses %s by name', (name, bytes) => expect(() => decodeAnyText(bytes)).toThrow(`seems to be in ${name}`));

test('binary data is no text', () => {
  expect(decodeAnyText(Uint8Array.from({ length: 256 }, (_, byte) => byte))).toBeNull();
});

test('UTF-8 is never taken for anything else', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      expect(decodeAnyText(Buffer.from(`A ${text}`))).toBe(`A ${text}`);
    }),
  );
});

test('any bytes are read or refused, and a figure among them is kept', () => {
  fc.assert(
    fc.property(fc.uint8Array({ min: 0x20, maxLength: 40 }), (bytes) => {
      let text;
      try {
        text = decodeAnyText(Buffer.concat([Buffer.from('Sum '), bytes, Buffer.from('\n4200')]));
      } catch (error) {
        expect(error).toBeInstanceOf(UnreadEncoding);
        return;
      }
      expect(text).toMatch(/\n4200$/);
    }),
    { numRuns: 100 },
  );
});
