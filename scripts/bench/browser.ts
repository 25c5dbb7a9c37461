import { chromium } from '@playwright/test';
import { configFor, EXAMPLE, ms, report, withServer } from './tools';

/** Runs in the page: the time between frames until the verdict is there, and then while the answer scrolls. */
async function frameGaps(): Promise<number[][]> {
  const gapsWhile = async (goesOn: () => boolean) => {
    const gaps = [];
    for (let last = await new Promise(requestAnimationFrame); goesOn();)
      gaps.push(-last + (last = await new Promise(requestAnimationFrame)));
    return gaps;
  };
  const streaming = await gapsWhile(() => !document.querySelector('mark'));
  const pane = document.querySelector('.markdown')!.parentElement!;
  return [streaming, await gapsWhile(() => (pane.scrollTop -= 200) > 0)];
}

export const browser = (modelUrl: string) =>
  withServer(configFor(modelUrl), async (server) => {
    const chrome = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH || undefined });
    const page = await chrome.newPage();
    await page.goto(`${server.url}/tasks/${(await server.api('POST', '/api/tasks?wait=true', EXAMPLE)).id}`, {
      waitUntil: 'networkidle',
    });
    await page.goto(
      `${server.url}/tasks/${(await server.api('POST', '/api/tasks', { ...EXAMPLE, model: 'bench/large' })).id}`,
    );
    const [streaming, scrolling] = await page.evaluate(frameGaps);
    await chrome.close();
    for (const [what, gaps] of Object.entries({ streaming, scrolling })) {
      const at = (share: number) => ms(gaps!.toSorted((a, b) => a - b)[Math.floor((gaps!.length - 1) * share)]!);
      report(`500 calls and 200,000 characters, ${what}: median and 95th-percentile frame`, `${at(0.5)}, ${at(0.95)}`);
    }
  });
