import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { describeWith } from '../../../../../test/needs.ts';
import { emptyCache } from '../cache.fixture.ts';
import { installEngine } from './install-engine.ts';

describeWith(['model'], 'the installed engine', () => {
  test('has the types that we declare for it', { timeout: 180_000 }, async () => {
    const entry = path.join(await installEngine({}), 'node_modules/node-llama-cpp/dist/index.js');
    const check = path.join(emptyCache().folder, 'check.mts');
    writeFileSync(
      check,
      `import * as real from ${JSON.stringify(entry)};
      import type * as ours from ${JSON.stringify(path.join(import.meta.dirname, 'engine-api.ts'))};
      declare const options: ours.GenerateOptions;
      declare const item: ours.ChatItem;
      type Options = real.LLamaChatGenerateResponseOptions<real.ChatModelFunctions>;
      real satisfies ours.Engine<real.LlamaContextSequence, real.ChatWrapper>;
      options satisfies Options;
      ({}) as keyof ours.GenerateOptions satisfies keyof Options;
      item satisfies real.ChatHistoryItem;`,
    );
    const flags = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext'.split(' ');
    const { status, stdout } = spawnSync('npx', ['tsc', ...flags, check], { encoding: 'utf8' });
    expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
  });
});
