import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { mcpServers } from '../processes';
import { startProduct } from '../product';
import { calculate, say } from '../scripted-model';
import { act, EFFECT_TOOL, faultsOf } from './effects';

test('the audit finds nothing in a sound run, and each fault that is planted in one', async () => {
  const product = await startProduct({ config: { mcpServers } });
  const folder = mkdtempSync(join(tmpdir(), 'proofrun-effects-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const log = join(folder, 'log');
  const turns = [act(log, 10), calculate('192*3'), say('576')];
  const { task, requests } = await product.run(turns, { tools: [EFFECT_TOOL] });
  const found = (changes, witnessed) =>
    Object.entries(faultsOf({ ...task, ...changes }, { effects: 1, requests, ...witnessed })).flatMap(([name, is]) =>
      is ? name : [],
    );

  expect(task.evidence.map(({ ok }) => ok)).toEqual([true, true]);
  expect(readFileSync(log, 'utf8')).toBe('act\n');
  expect(found()).toEqual([]);
  expect(found({}, { effects: 2 })).toEqual(['effect repeated']);
  expect(found({}, { effects: 0 })).toEqual(['success without its effect']);
  expect(found({}, { requests: [requests[0], ...requests] })).toContain('run twice');
  expect(found({ evidence: task.evidence.slice(0, 1) })).toEqual(['record lost']);
  expect(found({ plan: null, turns: [], evidence: [] })).toEqual(['effect not recorded', 'record lost']);
});
