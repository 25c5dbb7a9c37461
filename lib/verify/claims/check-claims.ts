import type { RecordedJudgment } from '../../contract/judgments';
import type { Trace } from '../../contract/verification';
import { counted, grouped, listed, quote, shorten } from '../../text/wording';
import { judgeOf, type Criterion, type Reason } from '../criteria/claims-supported';
import type { Finding, Findings } from '../finding';
import type { Examined } from '../record';
import { nowhere, originIn } from '../tracing/origins';
import { cautionAbout, inDocument, withTraces, worthShowing } from '../tracing/report';
import { statementsOf, whyTooMuch } from './docket';
import { probeOf, readJudgments } from './read-judgments';
import { claimSourcesIn, type ClaimSource } from './sources';
import { claimsOf, type Claim } from './split';

const LONGEST_TEXT = 2000;
const MAX_NAMED = 3;
const PART = { label: 'The claims', expected: 'each is judged to follow from a source' };

type Verdict = Omit<RecordedJudgment, 'claim'>;
type Judged = Claim & Verdict;

const NOTHING_READ: Verdict = { verdict: 'unsupported', score: 0, doubtful: false, passages: [] };

const isSupported = ({ verdict }: Judged) => verdict === 'supported';
const named = ({ text, document }: Judged) => quote(text.replace(/\*\*|\.$/g, '')) + inDocument(document);

function traceOf(claim: Judged, sources: ClaimSource[]): Trace {
  const { span, document, verdict, score, doubtful, why, passages } = claim;
  const text = shorten(claim.text, LONGEST_TEXT);
  const [best] = passages;
  const origin = best
    ? originIn(sources[best.source]!, { start: best.start, end: best.start + best.text.length }, text)
    : nowhere(text);
  return {
    ...origin,
    found: verdict === 'supported',
    span,
    document,
    verdict,
    score,
    ...(verdict === 'supported' ? doubtful && { doubtful } : { problem: `claim_${verdict}` as const }),
    ...(why && { why }),
  };
}

function sentenceAbout(lead: string, claims: Judged[]): string[] {
  return claims.length ? [`${lead}: ${listed([...new Set(claims.map(named))], MAX_NAMED)}.`] : [];
}

function checkVerdicts(judge: string, claims: Judged[], sources: ClaimSource[], record: Examined): Finding<Reason> {
  const supported = claims.filter(isSupported);
  const traces = worthShowing(claims, isSupported).map((claim) => traceOf(claim, sources));
  const observed = `${grouped(supported.length)} of ${grouped(claims.length)} supported`;
  const part = { ...PART, observed, ...withTraces(traces, record) };
  if (!sources.length) {
    const says = 'No tool returned anything that a claim could rest on, so the judge was not asked.';
    return { ...part, failure: 'claim_unsupported', says };
  }

  const contradicted = claims.filter(({ verdict }) => verdict === 'contradicted');
  const unsupported = claims.filter(({ verdict }) => verdict === 'unsupported');
  if (supported.length < claims.length) {
    const says = [
      ...sentenceAbout(`Contradicted by the sources, as judged by ${judge}`, contradicted),
      ...sentenceAbout(`Not supported by the sources, as judged by ${judge}`, unsupported),
    ].join(' ');
    return { ...part, failure: contradicted.length ? 'claim_contradicted' : 'claim_unsupported', says };
  }
  const doubtful = claims.filter((claim) => claim.doubtful).map(named);
  return {
    ...part,
    says: `Every claim follows from the sources, as judged by ${judge}.`,
    cautions: cautionAbout('doubtful', 'Only just supported', doubtful),
  };
}

function checkClaims(name: string, claims: Claim[], record: Examined): Finding<Reason> {
  const judge = { name, revision: null };
  if (!claims.length) return { ...PART, judge, observed: 'no claims', says: 'There is no claim to judge.', traces: [] };

  const notJudged = { ...PART, judge, observed: 'not judged', failure: 'judge_failed' as const, traces: [] };
  const statements = statementsOf(claims);
  const excess = whyTooMuch(statements);
  if (excess) return { ...notJudged, says: excess };

  const sources = claimSourcesIn(record);
  if (!sources.length) {
    const unread = claims.map((claim) => ({ ...claim, ...NOTHING_READ }));
    return { ...checkVerdicts(name, unread, sources, record), judge };
  }

  const probe = probeOf(name, record);
  const reading = readJudgments(probe, statements, sources);
  if ('problem' in reading) return { ...notJudged, says: reading.problem, evidence: probe && [probe] };
  const judged = claims.map((claim) => ({ ...claim, ...reading.judgments.get(claim.statement)! }));
  const finding = checkVerdicts(name, judged, sources, record);
  return { ...finding, judge: { name, revision: reading.revision }, evidence: [...finding.evidence!, probe!] };
}

function checkCount(least: number, claims: Claim[]): Finding<Reason> {
  const count = statementsOf(claims).length;
  const part = { label: 'Different claims', expected: `at least ${grouped(least)}`, observed: grouped(count) };
  if (count >= least) return { ...part, says: '' };
  const says = `The task asks for at least ${counted(least, 'claim')}, and got ${count ? grouped(count) : 'none'}.`;
  return { ...part, failure: 'too_few_claims', says };
}

export function checkClaimsSupported(criterion: Criterion, record: Examined): Findings<Reason> {
  const claims = claimsOf(record);
  return [checkClaims(judgeOf(criterion), claims, record), checkCount(criterion.min_claims ?? 1, claims)];
}
