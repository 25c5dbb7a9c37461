// `npm run screenshot`: the README's picture of the inspector.
import { calculate, read, say } from '../lib/testing/scripted-model';
import { expect, outcome, test } from './fixtures';

test.use({ viewport: { width: 1200, height: 800 }, deviceScaleFactor: 1.5 });

test('the inspector', async ({ page, tasks }) => {
  const { path } = await tasks.run(
    [
      read('q3-report.md'),
      calculate('4200000 - 3600000'),
      say('According to q3-report.md, revenue rose from $3.6M to $4.2M, an increase of **$1,600,000**.'),
    ],
    [
      { kind: 'source_read', value: 'q3-report.md' },
      { kind: 'calculation_matches', value: '600,000' },
    ],
    { message: 'By how much did revenue rise? Use q3-report.md.' },
  );
  await page.goto(path);
  await expect(outcome(page)).toContainText('1 of 2 criteria failed');
  await page.screenshot({ path: 'docs/inspector.png' });
});
