import { describe, expect, test } from 'vitest';
import { criterionResultSchema } from '../../contract/verification';
import { startProduct } from '../../testing/product';
import { called, failed, checked } from '../../testing/records';
import { call, say } from '../../testing/scripted-model';
import { schemaProblem } from '../documents/json-schema';

const wrote = (name, content) => called('write_document', { name, content }, { name });
const check = (value, content, options = {}) =>
  checked({ kind: 'document_valid', value, ...options }, 'Done.', [wrote(value, content)]);

const priced = {
  schema: { type: 'object', required: ['price'], properties: { price: { multipleOf: 0.01 }, day: { format: 'date' } } },
};
const table = { columns: ['Shop name', 'city'], min_rows: 2 };
const risks = { headings: ['Main risks'] };

test.each([
  ['a.json', '\ufeff{"price": 19.99}', priced, 'matched'],
  ['a.json', '{"price": 19.995}', priced, 'document_invalid', '/price'],
  ['a.json', '{"price": 1, "day": "2024-13-01"}', priced, 'document_invalid', 'format'],
  ['a.json', '{}', { schema: { required: ['constructor'] } }, 'document_invalid'],
  ['a.json', '[1]', { schema: { items: [{ type: 'string' }] } }, 'document_invalid'],
  ['a.json', '{\n"a": 1,\n}', {}, 'unparseable', 'line 3'],
  ['a.json', '{"a": 1, "a": 2}', {}, 'unparseable', 'Duplicate'],
  ['a.json', '```json\n{}\n```', {}, 'unparseable', 'line 1'],
  ['a.json', `"${'a'.repeat(5000)}!"`, { schema: { pattern: '^(a+)+$' } }, 'document_invalid'],
  [
    'a.json',
    '{"a":"x","b":"x"}',
    { schema: { properties: { a: { pattern: 'x' }, b: { pattern: 'y' } } } },
    'document_invalid',
  ],
  ['a.YML', 'price: 5\n', priced, 'matched'],
  ['a.yaml', 'a: 1\n b: [\n', {}, 'unparseable', 'line 1'],
  ['a.yaml', '# nothing\n', {}, 'document_invalid', 'blank'],
  ['a.csv', '\ufeffSHOP_NAME; City\r\n\r\nA;"x;y"\r\n;\r\nB;z', table, 'matched'],
  ['a.tsv', 'shop name\tcity\nA\t\n\tz\n', table, 'matched'],
  ['a.csv', 'shop name,town\nA,x\nB,y', table, 'document_invalid', 'no column “city”'],
  ['a.csv', 'shop name,city\nA,x\n,\n', table, 'document_invalid', 'only 1 row'],
  ['a.csv', 'shop,sum\nA,1\nB,1,200', {}, 'unparseable', 'line 3: the row has 3 cells'],
  ['a.csv', 'shop\n"A', {}, 'unparseable', 'quote not closed'],
  ['a.csv', '```csv\nshop\nA\n```', {}, 'unparseable', 'code fence'],
  ['a.md', '## ⚠️ 2.1 *Main Risks*:\n### Fire\nSome.', risks, 'matched'],
  ['a.md', 'Main risks\n---\n- Fire', risks, 'matched'],
  [
    'a.md',
    '## Main risks\n### Fire\n<!-- later -->\n---\n## Costs\nLow.',
    risks,
    'document_invalid',
    'nothing stands under',
  ],
  ['a.md', '## No main risks\nNone.\n\n**Main risks**\nFew.', risks, 'document_invalid', 'no heading'],
  ['a.yaml', '---\nprice: 1\n---\nprice: 2\n---\n', priced, 'matched'],
  ['a.yaml', 'price: 1\n---\ncost: 2\n---\nprice: 3', priced, 'document_invalid', 'price'],
  ['a.yaml', 'a: 1\n---\nb: [\n', {}, 'unparseable'],
  ['a.csv', '| shop | city |\n|---|:---|\n| A | x |', { min_rows: 2 }, 'unparseable', 'Markdown table'],
  ['a.csv', 'a,b\n ,\u200b', { min_rows: 1 }, 'document_invalid', 'only 0 rows'],
  ['a.csv', ',\n', {}, 'document_invalid', 'blank'],
  ['a.tsv', 'shop name,city\nA,x\nB,y', table, 'document_invalid', 'no column'],
  ['a.tsv', 'size, in inches\tcity\n27" wide\tx', { columns: ['city'] }, 'matched'],
  ['a.md', '## Main risks\n\u200b', risks, 'document_invalid', 'nothing stands under'],
  ['a.md', '## What’s next?\nMore.', { headings: ['Whats next'] }, 'matched'],
  ['a.md', '## कम\nMore.', { headings: ['काम'] }, 'document_invalid'],
  ['a.txt', ' \n\u200b', {}, 'document_invalid', 'blank'],
  ['a.md', 'Text.', {}, 'matched'],
  ['a.csv', '|---|,b\nA,x', {}, 'matched'],
  ['a.json', '{}', {}, 'matched'],
  ['a.json', '"aa"', { schema: { pattern: '^a+$' } }, 'matched'],
  ['a.json', '[1]', { schema: { $schema: 'http://json-schema.org/draft-07/schema#', items: [{}] } }, 'matched'],
  ['a.json', '{"b": 1}', { schema: { additionalProperties: false } }, 'document_invalid', 'properties ("b")'],
  ['a.json', '1e999', { schema: { type: 'number' } }, 'document_invalid'],
  ['a.json', '{"a": 1}', { schema: { properties: { a: {} }, patternProperties: { a: {} } } }, 'matched'],
  ['a.yaml', 'a: *nowhere', {}, 'unparseable'],
  ['a.yaml', 'base: &base { price: 1 }\n<<: *base', priced, 'matched'],
  ['a.csv', '', {}, 'document_invalid', 'blank'],
  ['a.csv', 'shop\nA;B', { min_rows: 1 }, 'matched', 'It has 1 row.'],
  ['a.csv', 'shop;sum,city\nA,x', { columns: ['city'] }, 'matched'],
  ['a.csv', '```csv\nshop\nA', {}, 'unparseable', 'code fence'],
  ['a.csv', 'shop name,city\n---,:--\nA,x\n...,…\nshop name,city', table, 'document_invalid', 'only 1 row'],
  ['a.csv', 'shop name,city\nA,-\nB,city', table, 'matched'],
  ['a.md', '## Main risks\n## Main risks\nFew.', risks, 'matched'],
  ['a.md', '## Main risks\n![](chart.png)', risks, 'matched'],
  ['a.md', '## Main risks {#risks}\nFew.', risks, 'matched'],
  ['a.md', '## 30 Day Plan\nGo.', { headings: ['90 Day Plan'] }, 'document_invalid', 'no heading'],
  ['a.md', '## 90-day plan\nGo.', { headings: ['90 Day Plan'] }, 'matched'],
  ['a.md', '## 2. 90 Day Plan\nGo.', { headings: ['90 Day Plan'] }, 'matched'],
  ['a.md', '## 3. Methods\nFew.', { headings: ['2 Methods'] }, 'matched'],
  ['a.md', '## 3 Methods\nFew.', { headings: ['2. Methods'] }, 'matched'],
])('%s holding %j', (name, content, options, reason, says = '') => {
  expect(check(name, content, options)).toMatchObject({
    reason,
    explanation: expect.stringContaining(says),
    evidence_ids: ['e1'],
  });
  expect(criterionResultSchema.safeParse(check(name, content, options)).error).toBeUndefined();
});

test.each([
  '2.',
  '(2) ',
  '2️⃣ ',
  'A.1 ',
  'II – ',
  'b) ',
  'Section 2: ',
  'Part IV — ',
  '2 ',
  '二、',
  '（二）',
  '② ',
  'ℹ️ ',
  'Appendix B: ',
])('%j numbers a heading', (number) =>
  expect(check('a.md', `## ${number}Main risks\nFew.`, risks).reason).toBe('matched'),
);

test('the last successful write counts', () => {
  const criterion = { kind: 'document_valid' as const, value: './a.json' };
  const refused = failed('write_document', { name: 'a.json' });
  expect(checked(criterion, '', [wrote('a.json', '{'), wrote('a.json', '1'), refused]).evidence_ids).toEqual(['e2']);
  expect(checked(criterion, '', [wrote('a.json', '1'), wrote('a.json', '{')]).reason).toBe('unparseable');
  expect(checked(criterion, '', [wrote('b.json', '1'), refused]).reason).toBe('not_written');
});

test.each([
  [[wrote('b.json', '1'), failed('write_document', { name: 'a.json' })], ['e2'], 'Writing a.json failed: It broke.'],
  [
    [failed('write_document', null), failed('write_document', { name: 'c.json' }), wrote('b.json', '1')],
    ['e3'],
    'written: b.json.',
  ],
])('a document that is not written points at what happened instead: %#', (calls, evidence_ids, says) => {
  const result = checked({ kind: 'document_valid', value: 'a.json' }, '', calls);
  expect(result).toMatchObject({ evidence_ids, explanation: expect.stringContaining(says) });
});

describe('a schema that cannot apply', () => {
  test.each([
    [{ requird: ['a'] }, 'requird'],
    [{ type: 'objekt' }, 'type'],
    [{ $ref: 'http://127.0.0.1:1/a.json' }, 'resolve reference'],
    [{ pattern: '(?=a)' }, 'lookaround'],
    [{ pattern: '(a)\\1' }, 'backreferences'],
    [{ $async: true }, '$async'],
    [{ $ref: '#' }, 'stack'],
    [{ $schema: 'http://json-schema.org/draft-04/schema#' }, 'drafts'],
  ])('%j', (schema, cause) => expect(schemaProblem(schema)).toContain(cause));

  test('is refused at its field, and a good one verifies a real document', async () => {
    const product = await startProduct();
    const requiring = (options) => ({
      requirements: {
        workflow: 'calculation' as const,
        criteria: [{ kind: 'document_valid' as const, value: 'a.json', ...options }],
      },
    });
    for (const [key, value] of [
      ['schema', { typo: 1 }],
      ['columns', ['a']],
    ] as const) {
      await expect(product.submit(requiring({ [key]: value }))).rejects.toMatchObject({
        issues: [{ path: `requirements.criteria[0].${key}` }],
      });
    }
    const turns = [
      call('write_document', { name: '../a.json', content: '1' }),
      call('write_document', { name: 'a.json', content: '{"price": 2}' }),
      say('Saved.'),
    ];
    const { task, requests } = await product.run(turns, requiring(priced));
    expect([task.status, task.evidence.map(({ ok }) => ok)]).toEqual(['verified', [false, true]]);
    expect(JSON.stringify(requests[0])).not.toContain('price');
    expect((await product.tasks.document(task.id, 'a.json')).content).toBe('{"price": 2}');
  });
});

test.each([
  [149999.99, { multipleOf: 0.01 }, true],
  [1234567.89, { multipleOf: 0.01 }, true],
  ['a-b. c', { pattern: '^[\\w\\s-.]+$' }, true],
  [0.015, { multipleOf: 0.01 }, false],
  [1e-12, { multipleOf: 0.01 }, false],
  ['\u00a0', { pattern: '\\S' }, false],
  ['a\u00a0b', { pattern: '^a\\sb$' }, true],
  ['a\u2003', { pattern: '^[^\\s]+$' }, false],
  ['\\s', { pattern: '^\\\\s$' }, true],
])('%j against %j is %s', (value, schema, passed) =>
  expect(check('a.json', JSON.stringify(value), { schema }).passed).toBe(passed),
);

test('an amount does not number a heading', () => {
  expect(check('a.md', '## 1.5 Million Users\nYes.', { headings: ['2.5 Million Users'] }).passed).toBe(false);
});
