import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parse } from 'yaml';

const home = path.dirname(createRequire(import.meta.url).resolve('@modelcontextprotocol/conformance/package.json'));
const preloads = ['./node-20.js', '../loopback-only.js'].flatMap((file) => [
  '--import',
  new URL(file, import.meta.url).href,
]);

export const revisions = ['2025-11-25', '2026-07-28'];

/** The scenarios that a revision of the specification requires of a `client` or a `server`, and the optional ones. */
export function scenariosOf(side, revision) {
  const requirements = parse(readFileSync(path.join(home, 'requirements', `${revision}.yaml`), 'utf8'));
  const optional = requirements.not_scored.filter(({ leg }) => leg === side).map(({ scenario }) => scenario);
  return { required: requirements[side], optional };
}

/**
 * Runs the official suite, with its mock servers on loopback, and answers each scenario's checks by its name.
 * `args` are its own, such as `['server', '--url', url, '--requirements', revision]`.
 */
export async function runSuite(args, env = {}) {
  const results = mkdtempSync(path.join(tmpdir(), 'mortise-conformance-'));
  const command = [...preloads, path.join(home, 'dist/index.js'), ...args, '--output-dir', results];
  const options = { cwd: import.meta.dirname, env: { ...process.env, ...env }, maxBuffer: 1e8 };
  try {
    // Its exit status says only whether anything failed. The checks say what.
    const stderr = await new Promise((resolve) =>
      execFile(process.execPath, command, options, (_, __, text) => resolve(text)),
    );
    const reports = readdirSync(results, { recursive: true }).filter((file) => file.endsWith('checks.json'));
    if (reports.length === 0) throw new Error(`The suite ran no scenario:\n${stderr}`);
    const stamp = new RegExp(`^${args[0]}-|-\\d{4}-\\d\\d-\\d\\dT.*$`, 'g');
    return new Map(
      reports.map((file) => [
        file.replaceAll('\\', '/').replace(stamp, ''),
        JSON.parse(readFileSync(path.join(results, file), 'utf8')),
      ]),
    );
  } finally {
    rmSync(results, { recursive: true, force: true });
  }
}

/** What keeps a scenario from passing. A warning counts, and so does a scenario that checked nothing. */
export function faultsOf(checks = []) {
  const faults = checks.filter(({ status }) => status === 'FAILURE' || status === 'WARNING');
  if (faults.length === 0 && !checks.some(({ status }) => status === 'SUCCESS')) return ['No check succeeded.'];
  return faults.map(
    ({ status, name, errorMessage, description }) => `${status} ${name}: ${errorMessage ?? description}`,
  );
}
