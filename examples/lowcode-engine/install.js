// Installs the designer here, unless that is done. It needs React 16, so it stays out of the workspace.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

process.chdir(import.meta.dirname);
const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('package-lock.json') > changedAt('node_modules/.package-lock.json')) {
  console.error('Installing the designer…');
  execSync('npm ci --no-audit --no-fund --loglevel=error', { stdio: 'inherit' });
}
