// npm runs this before it packs the app, which is also how it installs a git URL, and after any install in a checkout.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import path from 'node:path';

const root = path.dirname(import.meta.dirname);
const { npm_command: command, npm_config_local_prefix: project, _PACOTE_NO_PREPARE_: gitUrl } = process.env;
const isGlobal = process.env.npm_config_global === 'true' || process.env.npm_config_location === 'global';

/** @param {string | undefined} folder */
const isRoot = (folder) => folder !== undefined && existsSync(folder) && realpathSync(folder) === root;

/**
 * To prepare a git URL, npm runs `npm install` in a temporary clone. That inherits --global, so it links the clone in
 * where the app is about to be unpacked, and the app would be deleted with the clone. Dependencies that npm unpacked
 * there meanwhile would be lost too, which is one reason why they travel inside the tarball.
 */
function unlinkClone() {
  const destination = path.join(execSync('npm root --global', { encoding: 'utf8' }).trim(), 'mortise');
  if (!isRoot(destination)) return;
  unlinkSync(destination);
  mkdirSync(destination);
}

const isPacking = command === 'pack' || command === 'publish';
const isInstallingOwnDependencies = !isGlobal && !isPacking && isRoot(project);

if (isGlobal && gitUrl && isRoot(project)) {
  unlinkClone();
} else if (!isInstallingOwnDependencies) {
  execSync('node scripts/get-ready.js build:app', { cwd: root, stdio: 'inherit' });
}
