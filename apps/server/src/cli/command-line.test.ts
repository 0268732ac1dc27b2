import { expect, test } from 'vitest';
import { runCli } from '../../../../test/mortise-process.ts';
import { version } from '../version.ts';
import { parseCommandLine, UsageError } from './command-line.ts';

test.each([
  ['--public-url https://example.test/studio', /--public-url takes one origin/],
  ['password', /email/],
  ['--port 70000', /0 to 65535/],
  ['--data=', /needs a value/],
  ['--json', /"mortise serve" has no option --json/],
  ['--colour', /--colour/],
  ['build', /no command "build"/],
  ['run', /one request/],
  ['run add a form', /in quotes/],
  ['check', /Name what to read/],
  ['--allow-origin *', /one origin/],
  ['--allow-origin null', /one origin/],
  ['mcp page.json', /does not take/],
])('"mortise %s" is bad usage', (line, message) => {
  const parse = () => parseCommandLine(line.split(' '));
  expect(parse).toThrow(UsageError);
  expect(parse).toThrow(message);
});

test('help and version exit with 0, and bad usage with 2', async () => {
  expect(await runCli(['--version'])).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' });
  expect(await runCli(['run', '--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('Usage') });
  expect(await runCli(['run'])).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('--help') });
});
