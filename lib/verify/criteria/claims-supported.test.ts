import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../contract/limits';
import { calculated, called, checked, failed, queried, read, recordOf, withJudgments } from '../../testing/records';
import { docketOf } from '../claims/docket';
import { claimsSupported } from './claims-supported';

const criterion = { kind: 'claims_supported' } as const;
const notice = read('notice.txt', 'The council rejected the tunnel.\nBuses will use the ring road.');
const ANSWER = 'The council **turned down** the tunnel. The mayor resigned in May.';
const judged = (verdicts = []) => withJudgments(ANSWER, [notice], verdicts);

test('each claim has its verdict, score and passage, and the result names its judge', () => {
  const result = checked(criterion, ANSWER, judged([{}, { verdict: 'unsupported', score: 0.1 }]));
  expect(result).toMatchObject({
    reason: 'claim_unsupported',
    judge: { name: 'builtin/entailment', revision: 'abc' },
    evidence_ids: ['e1', 'e2'],
    marked: ['The mayor resigned in May.'],
    traces: [
      {
        found: true,
        verdict: 'supported',
        score: 0.9,
        excerpt: 'The council rejected the tunnel.',
        location: 'line 1',
      },
      { found: false, verdict: 'unsupported', score: 0.1, evidence_id: 'e1' },
    ],
  });
});

test.each([
  [[], {}, 'matched', []],
  [[{ doubtful: true }], {}, 'matched', ['doubtful']],
  [[{ verdict: 'unsupported' }, { verdict: 'contradicted' }], { min_claims: 3 }, 'claim_contradicted', []],
  [[{ verdict: 'unsupported' }], { min_claims: 3 }, 'claim_unsupported', []],
  [[], { min_claims: 3 }, 'too_few_claims', []],
])('the verdicts %j with %j give %s', (verdicts, options, reason, codes) => {
  expect(checked({ ...criterion, ...options }, ANSWER, judged(verdicts))).toMatchObject({ reason, codes });
});

test('with no claim, or nothing read, no judgment is needed', () => {
  expect(checked(criterion, 'Which file?', [notice]).reason).toBe('too_few_claims');
  expect(checked({ ...criterion, min_claims: 0 }, 'Which file?', [notice]).passed).toBe(true);
  expect(checked(criterion, ANSWER, [], ANSWER).reason).toBe('claim_unsupported');
  expect(docketOf(recordOf(ANSWER, [], ANSWER))).toBeNull();
});

const probe = judged().at(-1);
const passage = { source: 0, name: 'notice.txt', start: 0, text: 'The mayor resigned.' };

test.each([
  ['no probe', [notice]],
  ['a failed probe', [notice, { ...probe, ok: false, error: 'Out of memory' }]],
  ['the executor’s call', [notice, { ...probe, origin: 'executor' }]],
  ['a setup call', [notice, { ...probe, origin: 'setup' }]],
  ['a probe of an MCP tool', [notice, { ...probe, tool: 'a__judge_claims' }]],
  ['an earlier attempt’s probe', [notice, probe, { ...notice, attempt: 2 }]],
  ['another judge’s probe', withJudgments(ANSWER, [notice], [], 'other/model')],
  ['a probe that misses a claim', judged([{}, { claim: 'Something else.' }])],
  ['an unknown verdict', judged([{ verdict: 'yes' }])],
  ['support by no passage', judged([{ passages: [] }])],
  ['a passage that is not in the source', judged([{ passages: [passage] }])],
  ['a passage of no source', judged([{ passages: [{ ...passage, source: 7 }] }])],
])('%s is no judgment', (_, calls) => {
  expect(checked(criterion, ANSWER, calls).reason).toBe('judge_failed');
});

test('past the limit on claims, no judge is asked and nothing passes', () => {
  const answerOf = (length: number) =>
    Array.from({ length }, (_, n) => `Bus ${n} will use the ring road.`).join('\n\n');
  expect(docketOf(recordOf(answerOf(LIMITS.claims), [notice])).statements).toHaveLength(LIMITS.claims);
  const answer = answerOf(LIMITS.claims + 1);
  expect(docketOf(recordOf(answer, [notice]))).toBeNull();
  expect(checked(criterion, answer, [notice])).toMatchObject({
    reason: 'judge_failed',
    explanation: expect.stringContaining('the limit is 500'),
  });
});

test('feedback names the failed claims, and nothing of the source', () => {
  const { reason, traces } = checked(criterion, ANSWER, judged([{}, { verdict: 'contradicted' }]));
  const feedback = claimsSupported.feedback(criterion, reason, traces);
  expect(feedback).toContain('“The mayor resigned in May.”: the sources say otherwise');
  expect(feedback).not.toMatch(/tunnel/);
});

describe('what a claim can rest on', () => {
  const LIE = 'The mayor resigned after a scandal.';
  const textOf = (calls) =>
    docketOf(recordOf(ANSWER, calls, LIE))
      ?.sources.map(({ text }) => text)
      .join('\n') ?? '';
  const page = (start: number, end: number) => read('a.txt', `${LIE} Trams run late.`, { range: { start, end } });
  const save = called('notes__save', { note: { text: LIE } }, 'Saved.');

  test.each([
    ['a file', [read('a.txt', LIE)], LIE],
    ['an MCP result', [called('news__get', { id: 1 }, { text: LIE })], LIE],
    ['a result that holds the words searched for', [called('news__find', { q: 'mayor resigned' }, LIE)], LIE],
    ['a result that was sent on only later', [called('news__get', {}, LIE), save], LIE],
    ['the rest of a result with an echo', [called('a__b', { q: LIE }, `${LIE} Trams run late.`)], 'Trams run late.'],
    ['a query', [queried('a.csv', 'select region, sum(amount) from data', [['N, E', 5]])], 'region,amount\n"N, E",5'],
    ['a page that was sent on before the next was read', [page(0, LIE.length), save, page(LIE.length, 45)], LIE],
    ['a calculation', [calculated('6*7')], '6*7 = 42'],
  ])('%s', (_, calls, text) => {
    expect(textOf(calls)).toContain(text);
  });

  test.each([
    ['the message', [notice]],
    ['a document', [called('write_document', { name: 'a.md', content: LIE }, { name: 'a.md' })]],
    ['a setup call', [called('news__get', {}, LIE, { origin: 'setup' })]],
    ['a probe', [called('news__get', {}, LIE, { origin: 'probe' })]],
    ['an error', [failed('news__get', {}, LIE)]],
    ['an echo', [called('news__find', { q: LIE }, `No results for: ${LIE.toUpperCase()}`)]],
    ['an echo in JSON text', [called('a__b', { q: `Note\n${LIE}` }, JSON.stringify({ id: 1, q: `Note\n${LIE}` }))]],
    ['an echo of words sent one by one', [called('a__join', { words: LIE.split(' ') }, LIE)]],
    ['what was stored, and read back', [save, called('notes__list', {}, [{ text: LIE }])]],
    ['a file that a server wrote for the model', [save, read('note.txt', LIE)]],
    ['a query’s own text', [queried('a.csv', `select '${LIE}' from data`, [[LIE]])]],
    ['a query’s alias', [queried('a.csv', `select count(*) as "${LIE}" from data`, [[3]], { columns: [LIE] })]],
  ])('not %s', (_, calls) => {
    expect(textOf(calls)).not.toMatch(/mayor|scandal/i);
  });
});
