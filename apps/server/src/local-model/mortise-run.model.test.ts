import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runCli, scratchFolder } from '../../../../test/mortise-process.ts';
import { describeWith } from '../../../../test/needs.ts';
import { cacheWithEngine } from './cache.fixture.ts';

const heading = { componentName: 'Heading', id: 'a1', props: {}, children: 'Harbour Bikes' };
const notice = { componentName: 'Text', id: 'a2', props: {}, children: 'Closed for the winter.' };
const field = { componentName: 'Field', id: 'a3', props: { label: 'Postcode' } };
const button = { componentName: 'Button', id: 'a4', props: {}, children: 'Rent a bike' };
const pageOf = (children) => ({ componentName: 'Page', id: 'page', props: {}, children });
const original = JSON.stringify(pageOf([heading, notice, field, button]), null, 2);

describeWith(['model'], 'mortise run with a local model', ({ model }) => {
  let cache: Awaited<ReturnType<typeof cacheWithEngine>>;

  beforeAll(async () => {
    cache = await cacheWithEngine();
  });
  afterAll(() => cache?.remove());

  async function run(request, ...options) {
    const file = path.join(scratchFolder(), 'page.json');
    writeFileSync(file, original);
    const result = await runCli(['run', request, '--page', file, ...options], { env: { MORTISE_MODEL: model } });
    return { ...result, saved: readFileSync(file, 'utf8') };
  }

  test.each([
    ['Change the heading to "Harbour Cycles"', [{ ...heading, children: 'Harbour Cycles' }, notice, field, button]],
    ['Remove the text about winter', [heading, field, button]],
    [
      'Add a Surname field after the postcode',
      [
        heading,
        notice,
        field,
        expect.objectContaining({ componentName: 'Field', props: { label: 'Surname' } }),
        button,
      ],
    ],
  ])('commits "%s" and nothing else', async (request, children) => {
    const { status, stdout, stderr, saved } = await run(request);
    expect(JSON.parse(saved), stdout + stderr).toEqual(pageOf(children));
    expect(stdout).toMatch(/\nChanges:\n {2}.+\n$/);
    expect(status).toBe(0);
  });

  test('answers a question and leaves the file as it was', async () => {
    const { status, stdout, saved } = await run('What does the button say?');
    expect(stdout).toMatch(/Rent a bike.*\nNo changes\.\n$/s);
    expect(saved).toBe(original);
    expect(status).toBe(0);
  });

  test('says "No changes." after an edit that changed nothing, whatever the model claims', async () => {
    const { stdout, stderr, saved } = await run('Change the heading to "Harbour Bikes"');
    expect(stderr).toContain('diff_update_page_dsl');
    expect(stdout).toMatch(/No changes\.\n$/);
    expect(saved).toBe(original);
  });

  test('does not read the examples again in a new process', async () => {
    await run('Good morning');
    const { usage } = JSON.parse((await run('Good evening', '--json')).stdout);
    expect(usage.cachedTokens / usage.inputTokens).toBeGreaterThan(0.9);
  });
});
