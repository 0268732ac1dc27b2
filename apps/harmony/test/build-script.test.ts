import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const HAPS = 'entry/build/default/outputs/default';
const ASSEMBLE = 'hvigorw --mode module -p product=default -p module=entry@default assembleHap --no-daemon';
const BUILD = ['npm run --silent build:harmony', 'ohpm install --all', ASSEMBLE];

/** Like the real hdc, this one ends its lines as Windows does, and exits with 0 when the device refuses. */
const STAND_INS = {
  npm: '',
  ohpm: '',
  hvigorw: `[[ -z $BROKEN ]] || exit 255
    if grep -q storeFile build-profile.json5; then kind=signed; else kind=unsigned; fi
    mkdir -p ${HAPS} && : > ${HAPS}/entry-default-$kind.hap`,
  hdc: `case "$*" in
    'list targets') printf '%s\\r\\n' $DEVICES ;;
    *install*) echo "$INSTALL" ;;
    *start*) echo 'start ability successfully.' ;;
    *pidof*) printf '%s\\r\\n' "$APP_PID" ;;
    *hilog*) echo 'a line of the log' ;;
  esac`,
};

/** Runs build.sh in a copy of the project, with only stand-ins and a few shell tools on its PATH. */
function run(command, { without, signed, ...variables } = {}) {
  const root = mkdtempSync(path.join(tmpdir(), 'mortise build '));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [project, bin, log] = ['apps/harmony', 'bin', 'log'].map((name) => path.join(root, name));
  for (const folder of [bin, path.join(root, 'node_modules')]) mkdirSync(folder);
  for (const file of ['build.sh', 'AppScope/app.json5', 'agent-runtime/src/main/ets/dist/core.js']) {
    cpSync(path.join(import.meta.dirname, '..', file), path.join(project, file));
  }
  writeFileSync(path.join(project, 'build-profile.json5'), signed ? '{ "storeFile": "a.p12" }' : '{}');
  for (const tool of execFileSync('which', 'bash dirname grep mkdir paste sed tr'.split(' '), { encoding: 'utf8' })
    .trim()
    .split('\n')) {
    symlinkSync(tool, path.join(bin, path.basename(tool)));
  }
  for (const [name, body] of Object.entries(STAND_INS)) {
    if (name !== without)
      writeFileSync(path.join(bin, name), `#!/usr/bin/env bash\necho "${name} $*" >> "${log}"\n${body}`, {
        mode: 0o755,
      });
  }
  writeFileSync(log, '');
  const env = { PATH: bin, DEVICES: 'PHONE1', INSTALL: 'install bundle successfully.', APP_PID: '42', ...variables };
  const { status, stdout, stderr } = spawnSync(path.join(project, 'build.sh'), [command], { env, encoding: 'utf8' });
  const calls = readFileSync(log, 'utf8')
    .split('\n')
    .filter((line) => line && line !== 'hdc list targets');
  return { status, said: stdout + stderr, calls };
}

const deploy = (device, kind) => [
  `hdc -t ${device} install -r ${HAPS}/entry-default-${kind}.hap`,
  `hdc -t ${device} shell aa start -a EntryAbility -b com.example.mortise`,
];

test.each([
  ['dev-agent', { signed: true }, [...BUILD, ...deploy('PHONE1', 'signed')], 'Started'],
  [
    'dev-agent',
    { DEVICES: 'PHONE1 127.0.0.1:5555', HDC_TARGET: '127.0.0.1:5555' },
    [...BUILD, ...deploy('127.0.0.1:5555', 'unsigned')],
    'Started',
  ],
  ['build-agent', { without: 'hdc' }, BUILD, 'not signed'],
  [
    'build-library',
    {},
    [...BUILD.slice(0, 2), ASSEMBLE.replace('entry@default assembleHap', 'agent_runtime@default assembleHar')],
    '',
  ],
  ['clean-build', { signed: true }, ['hvigorw clean --no-daemon', ...BUILD], 'entry-default-signed.hap'],
  ['clean', {}, ['hvigorw clean --no-daemon'], ''],
  [
    'logs',
    {},
    ['hdc -t PHONE1 shell pidof com.example.mortise', 'hdc -t PHONE1 shell hilog -P 42'],
    'a line of the log',
  ],
  ['status', { signed: true }, [], 'signing: configured\ndevice: PHONE1'],
])('%s succeeds with %j', (command, world, calls, words) => {
  expect(run(command, world)).toEqual({ status: 0, calls, said: expect.stringContaining(words) });
});

test.each([
  ['build-agent', { without: 'hvigorw' }, /hvigorw was not found.*tools\/hvigor\/bin/, 0],
  ['build-agent', { without: 'ohpm' }, /ohpm was not found.*PATH/, 0],
  ['build-agent', { without: 'npm' }, /npm was not found.*Node\.js/, 0],
  ['dev-agent', { without: 'hdc' }, /hdc was not found.*toolchains/, 0],
  ['dev-agent', { DEVICES: '[Empty]' }, /No device.*USB debugging/, 0],
  ['dev-agent', { DEVICES: 'A B' }, /Several devices.*HDC_TARGET/, 0],
  ['dev-agent', { HDC_TARGET: 'GONE' }, /not connected.*\nPHONE1/, 0],
  ['dev-agent', {}, /no signing configuration.*Signing Configs/, 0],
  ['dev-agent', { signed: true, BROKEN: '1' }, /^$/, 3],
  [
    'dev-agent',
    { signed: true, INSTALL: 'error: signature verification failed' },
    /verification failed\n.*Signing Configs/,
    4,
  ],
  ['logs', { APP_PID: '' }, /not running.*dev-agent/, 1],
  ['status', { without: 'hdc' }, /hdc: missing.*toolchains[\s\S]*signing: none[\s\S]*device: missing/, 0],
  ['deploy', {}, /Usage/, 0],
])('%s stops with %j, and says what to do', (command, world, remedy, callsMade) => {
  const { status, said, calls } = run(command, world);
  expect(said).toMatch(remedy);
  expect([status > 0, calls.length]).toEqual([true, callsMade]);
});
