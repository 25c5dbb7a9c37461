import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { call, say } from '../lib/testing/scripted-model';
import { expect, test } from './fixtures';

/** A4 without its margins, in CSS pixels. */
const PAPER = { width: 680, height: 1010 };

function table(columns: number, cell = (row: number, column: number) => `$${row + 1},${100 + column},567.89`) {
  const line = (textAt: (column: number) => string) =>
    `| ${Array.from({ length: columns }, (_, column) => textAt(column)).join(' | ')} |`;
  const rows = [0, 1, 2].map((row) => line((column) => cell(row, column)));
  return [line((column) => `Month ${column + 1}`), line(() => '---'), ...rows].join('\n');
}

const ANSWER = [
  table(5),
  table(8),
  table(30),
  table(12, (row, column) => `${row}.${column}`),
  table(3, (row, column) => (column ? '$1,234,567.89' : 'A long remark that wraps at its spaces. '.repeat(row + 4))),
].join('\n\n');

/** The cells whose text runs past the edge of its card, and the figures that are broken over two lines. */
const damagedCells = (page: Page) =>
  page.locator('td, th').evaluateAll((cells) =>
    cells.flatMap((cell) => {
      const range = document.createRange();
      range.selectNodeContents(cell);
      const lines = new Set([...range.getClientRects()].map(({ top }) => top)).size;
      const isCut = range.getBoundingClientRect().right > cell.closest('.card')!.getBoundingClientRect().right;
      return isCut || (lines > 1 && !cell.textContent.includes(' ')) ? [cell.textContent] : [];
    }),
  );

test('the shared page and the report print every figure of a table whole', async ({ page, tasks, server }, info) => {
  const turns = [call('write_document', { name: 'year.md', content: table(13) }), say(ANSWER)];
  const { id } = await tasks.run(turns, [{ kind: 'answer_contains', value: '$2,106,567.89' }]);
  const { url } = await server.api('POST', `/api/tasks/${id}/shares`, { detail: 'full' });
  const report = info.outputPath('proof.html');
  writeFileSync(report, await (await page.request.get(`${url}/report.html`)).body());
  await page.setViewportSize(PAPER);
  await page.emulateMedia({ media: 'print' });

  for (const address of [url, pathToFileURL(report).href]) {
    await page.goto(address);
    await expect(page.locator('table')).toHaveCount(6);
    expect(await damagedCells(page)).toEqual([]);
    const lastOfThirty = page.getByText('$3,129,567.89', { exact: true });
    expect(await lastOfThirty.evaluate((cell) => getComputedStyle(cell, '::before').content)).toBe('"Month 30"');
    await expect(page.locator('table').first()).toHaveCSS('display', 'table');
  }
  if (process.env.SCREENSHOTS) await page.pdf({ path: `${process.env.SCREENSHOTS}/report.pdf`, format: 'A4' });
});

for (const theme of ['dark', 'system']) {
  test(`a page that is dark by the theme “${theme}” prints dark on white`, async ({ page, tasks, server }) => {
    const { id } = await tasks.run([say(table(8))]);
    const { url } = await server.api('POST', `/api/tasks/${id}/shares`, { detail: 'full' });
    await page.context().addCookies([{ name: 'theme', value: theme, url: server.url }]);
    await page.emulateMedia({ colorScheme: theme === 'system' ? 'dark' : 'light' });
    await page.goto(url);
    const card = page.locator('.card').first();
    await expect(card).toHaveCSS('background-color', 'rgb(18, 18, 20)');

    await page.emulateMedia({ media: 'print' });
    await expect(page.locator('html')).toHaveCSS('color-scheme', 'light');
    await expect(card).toHaveCSS('background-color', 'rgb(255, 255, 255)');
    await expect(card).toHaveCSS('color', 'rgb(24, 24, 27)');
    if (process.env.SCREENSHOTS) await page.pdf({ path: `${process.env.SCREENSHOTS}/${theme}.pdf`, format: 'A4' });
  });
}
