import type { Case, CasePage } from '../contract/suites';

export const CASES_AT_ONCE = 1000;

export async function allCases(pageAt: (cursor: number) => Promise<CasePage>): Promise<Case[]> {
  const cases: Case[] = [];
  for (let cursor: string | null = '0'; cursor;) {
    const page: CasePage = await pageAt(Number(cursor));
    cases.push(...page.cases);
    cursor = page.next_cursor;
  }
  return cases;
}
