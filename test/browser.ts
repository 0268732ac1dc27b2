import { chromium } from 'playwright-core';

/** Headless Chromium that makes no requests of its own. */
export function launchBrowser(executablePath) {
  return chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}
