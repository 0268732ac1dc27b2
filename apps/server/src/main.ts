import { HELP, type Invocation, parseCommandLine, UsageError } from './cli/command-line.ts';
import { warn } from './cli/printable.ts';
import { version } from './version.ts';

/** Each command is loaded only when it is used. Answers the exit status. */
async function execute(invocation: Invocation): Promise<number> {
  switch (invocation.command) {
    case 'help':
    case 'version':
      console.log(invocation.command === 'help' ? HELP : version);
      return 0;
    case 'serve':
      return (await import('./cli/serve.ts')).serve(invocation);
    case 'run':
      return (await import('./cli/run.ts')).run(invocation);
    case 'mcp':
      return (await import('./cli/mcp.ts')).mcp(invocation);
    case 'check':
      return (await import('./cli/check.ts')).check(invocation);
    case 'secret':
      return (await import('./workflows/secrets/command.ts')).secret(invocation);
    case 'backup':
    case 'restore':
      return (await import('./backup/command.ts'))[invocation.command](invocation);
    case 'password':
      return (await import('./accounts/password-command.ts')).resetPassword(invocation);
    case 'doctor':
      return (await import('./cli/doctor.ts')).doctor(invocation);
  }
}

async function main(): Promise<void> {
  // A reader that has left, such as `head`, must not cut a turn short.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  try {
    process.exitCode = await execute(parseCommandLine(process.argv.slice(2)));
  } catch (error) {
    warn(error instanceof Error ? error.message : String(error));
    if (error instanceof UsageError) warn('See "mortise --help".');
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
  // A user's tool may have left a timer or a socket open, which would keep the process alive.
  process.stderr.write('', () => process.stdout.write('', () => process.exit()));
}

// Not awaited: a command's chunk may import from this one, and would wait for it for ever.
void main();
