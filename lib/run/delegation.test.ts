import { expect, test } from 'vitest';
import { ROLES } from '../contract/plan';
import { DelegationContext } from './delegation';

const root = () => DelegationContext.root({ max_iterations: 12, timeout_seconds: 60, max_tokens: 1000 }, 0);
const breaking = (bound: string) => expect.objectContaining({ bound });

test('the root takes its deadline and tokens from the budget, and schedules nothing', () => {
  expect(root().describe()).toEqual({
    role: 'executor', depth: 0, max_depth: 2, max_fan_out: 3,
    deadline: '1970-01-01T00:01:00.000Z', token_allocation: 1000, scheduling_enabled: false,
  }); // prettier-ignore
});

test('a child can have each of the six roles', () => {
  const children = ROLES.map((role) => root().derive(role, { tokens: 1 }));
  expect(children.map(({ role }) => role).join(' ')).toBe('planner executor researcher developer tester reviewer');
  expect(children[0]).toMatchObject({ depth: 1, deadline: 60_000, tokenAllocation: 1 });
});

test('depth ends at 2', () => {
  const grandchild = root().derive('planner', { tokens: 9 }).derive('tester', { tokens: 9 });
  expect(() => grandchild.derive('tester', { tokens: 1 })).toThrow(breaking('depth'));
});

test('fan-out ends at 3', () => {
  const parent = root();
  for (let count = 0; count < 3; count++) parent.derive('tester', { tokens: 1 });
  expect(() => parent.derive('tester', { tokens: 1 })).toThrow(breaking('fan_out'));
});

test.each([
  ['deadline', { tokens: 1, deadline: 60_001 }],
  ['deadline', { tokens: 1, deadline: NaN }],
  ...[1001, 0, -1, 0.5, NaN].map((tokens) => ['tokens', { tokens }] as const),
])('the %s bound refuses %o, at no cost to the parent', (bound, wish) => {
  const parent = root();
  expect(() => parent.derive('tester', wish)).toThrow(breaking(bound));
  expect(parent.remainingTokens).toBe(1000);
});

test('spending and children draw on the same tokens', () => {
  const parent = root();
  parent.spend(300);
  parent.spend(-300);
  parent.derive('researcher', { tokens: 600 });
  expect(() => parent.derive('reviewer', { tokens: 101 })).toThrow(breaking('tokens'));
  parent.spend(500);
  expect(parent.remainingTokens).toBe(0);
});

test('a child that was lent the rest gives back its place, and what it did not spend', async () => {
  const parent = root();
  for (let count = 0; count < 4; count++) {
    const lent = parent.lend('reviewer', async (child) => {
      expect([child.role, child.remainingTokens, parent.remainingTokens]).toEqual(['reviewer', 1000 - count * 100, 0]);
      child.spend(100);
      throw new Error('It broke');
    });
    await expect(lent).rejects.toThrow('It broke');
  }
  expect(parent.remainingTokens).toBe(600);
});
