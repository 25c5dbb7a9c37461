import type { CriterionOf } from '../contract/criteria';
import type { Evidence } from '../contract/evidence';
import type { Json } from '../text/json';
import { counted } from '../text/wording';
import { neverCalled, neverSucceeded, succeeded } from './calls';
import { describeDifferences, differences, preview } from './containment';
import type { Finding, Findings } from './finding';
import type { Examined } from './record';

const SIDES = {
  arguments: { label: 'Its arguments', of: (call: Evidence) => call.input, failure: 'arguments_differ' },
  result: { label: 'Its result', of: (call: Evidence) => call.output, failure: 'result_differs' },
};

/** Keeps the calls whose arguments or result contain `expected`; with none, shows the nearest. */
function narrow(calls: Evidence[], side: keyof typeof SIDES, expected: Json): Finding & { evidence: Evidence[] } {
  const { label, of, failure } = SIDES[side];
  const compared = calls.map((call) => ({ call, found: differences(expected, of(call)) }));
  const nearest = compared.reduce((best, next) => (next.found.length < best.found.length ? next : best));
  const shown = { label, expected: preview(expected), observed: preview(of(nearest.call)) };
  if (!nearest.found.length) {
    const evidence = compared.filter(({ found }) => !found.length).map(({ call }) => call);
    return { ...shown, evidence, says: `${label} matched.` };
  }
  const says = `No successful call had the expected ${side}. In the nearest, ${describeDifferences(nearest.found)}.`;
  return { ...shown, evidence: [nearest.call], failure, says, differences: nearest.found };
}

export function checkToolSucceeded(criterion: CriterionOf<'tool_succeeded'>, record: Examined): Findings {
  const tool = criterion.value;
  const calls = record.callsTo(tool);
  const call = { label: 'The call', expected: `${tool} succeeds` };
  let candidates = calls.filter(succeeded);
  if (!calls.length) return [{ ...call, ...neverCalled(tool, record) }];
  if (!candidates.length) return [{ ...call, ...neverSucceeded(tool, calls) }];

  const successes = counted(candidates.length, 'successful call');
  const findings: Findings = [{ ...call, observed: successes, says: `${tool} was called and reported success.` }];
  for (const side of ['arguments', 'result'] as const) {
    const expected = criterion[side];
    if (expected === undefined) continue;
    const { evidence, ...finding } = narrow(candidates, side, expected);
    findings.push(finding);
    candidates = evidence;
    if (finding.failure) break;
  }
  findings[0].evidence = candidates;
  return findings;
}
