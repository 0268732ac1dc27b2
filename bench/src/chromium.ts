import { type Browser, chromium, type Page } from 'playwright-core';

export function launchChromium(args: string[] = [], executable = process.env.MORTISE_CHROMIUM): Promise<Browser> {
  return chromium.launch({
    executablePath: executable ?? '/usr/bin/chromium',
    args: ['--disable-gpu', '--disable-background-networking', '--disable-component-update', ...args],
  });
}

/** Reads the CPU time of a page's main thread, in milliseconds: script, style, layout and paint. */
export async function cpuClock(page: Page): Promise<() => Promise<number>> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable');
  return async (): Promise<number> => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * (metrics.find((metric) => metric.name === 'ThreadTime')?.value ?? Number.NaN);
  };
}
