// How the judge weighs what the model says. The model itself is tested in classifier.test.ts.
import { expect, test } from 'vitest';
import type { Judgment, SourceText } from '../judgment';
import type { Entailment } from './classifier';
import { judgeStatements } from './judge';

const FOLLOWS = { entailment: 0.995, contradiction: 0.001 };
const UNRELATED = { entailment: 0.001, contradiction: 0.002 };
const OPPOSITE = { entailment: 0.001, contradiction: 0.995 };
const UNSURE = { entailment: 0.1, contradiction: 0.01 };

const NOTICE: SourceText = {
  format: 'text',
  text: 'The council rejected the plan for a new tunnel. Buses will use the ring road while the east bridge is repaired.',
};
const SHOP: SourceText = {
  format: 'json',
  text: '{"name": "Oslo", "parking": true, "delivery": false, "music": null}',
};

async function judged(
  statement: string,
  view: (premise: string, hypothesis: string) => Entailment,
  sources = [NOTICE],
) {
  const model = { classify: async (premise: string, hypothesis: string) => view(premise, hypothesis) };
  const judgments: Judgment[] = [];
  for await (const judgment of judgeStatements(model, sources, [statement])) judgments.push(judgment);
  return judgments[0]!;
}

test.each<[string, Entailment, Judgment['verdict']]>([
  ['The council turned the tunnel plan down.', FOLLOWS, 'supported'],
  ['The council approved the plan for a new tunnel.', OPPOSITE, 'contradicted'],
  ['The mayor resigned after a scandal about ferries.', UNRELATED, 'unsupported'],
  [
    'The council will use the new tunnel while the ring road and the east bridge are repaired.',
    UNRELATED,
    'unsupported',
  ],
  ['Trams will use the road.', UNRELATED, 'unsupported'],
  ['While the east bridge is repaired, buses will take the ring road.', UNSURE, 'supported'],
  [
    'Buses will use the ring road, which angered shopkeepers, commuters, cyclists and Ada Example.',
    UNSURE,
    'unsupported',
  ],
])('%s', async (statement, view, verdict) => expect((await judged(statement, () => view)).verdict).toBe(verdict));

test('a claim that only just passes is doubtful', async () => {
  const statement = 'While the east bridge is repaired, buses will take the longer ring road.';
  expect(await judged(statement, () => FOLLOWS)).toMatchObject({ verdict: 'supported', isDoubtful: false });
  expect(await judged(statement, () => ({ entailment: 0.005, contradiction: 0 }))).toMatchObject({
    verdict: 'supported',
    isDoubtful: true,
  });
});

test('a passage beside the right one does not contradict a claim', async () => {
  const judgment = await judged('Buses will use the ring road.', (premise) =>
    /council/.test(premise) ? OPPOSITE : FOLLOWS,
  );
  expect(judgment).toMatchObject({ verdict: 'supported', passages: { length: 1 } });
});

test.each<[string, Entailment, Judgment['verdict']]>([
  ['Oslo has parking.', FOLLOWS, 'supported'],
  ['Oslo has no parking.', OPPOSITE, 'contradicted'],
  ['Oslo has delivery.', FOLLOWS, 'contradicted'],
  ['Oslo has no delivery.', OPPOSITE, 'supported'],
  ['Oslo has music.', FOLLOWS, 'unsupported'],
  ['Oslo has no music.', OPPOSITE, 'unsupported'],
])('a record’s flag decides: %s', async (statement, ofFlag, verdict) => {
  const judgment = await judged(statement, (premise) => (premise === statement ? ofFlag : FOLLOWS), [SHOP]);
  expect(judgment.verdict).toBe(verdict);
});

test('with no source, nothing is supported', async () => {
  expect(await judged('Buses run.', () => FOLLOWS, [])).toMatchObject({ verdict: 'unsupported', passages: [] });
});
