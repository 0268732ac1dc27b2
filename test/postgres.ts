import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';

const DEBIAN = '/usr/lib/postgresql';

/** The folder of PostgreSQL's server programs. Debian keeps them off the PATH. */
export function findPostgres(): string | undefined {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [...(process.env.PATH ?? '').split(path.delimiter), ...versions.map((v) => `${DEBIAN}/${v}/bin`)];
  return folders.find((folder) => existsSync(path.join(folder, 'initdb')));
}

/** A new cluster on loopback with default settings, fsync included. `stop` ends it and deletes its data. */
export async function startPostgres(programs = findPostgres()): Promise<{ url: string; stop(): Promise<void> }> {
  if (!programs) throw new Error('PostgreSQL is absent: apt-get install postgresql, or put initdb on the PATH.');
  const folder = mkdtempSync(path.join(tmpdir(), 'mortise-postgres-'));
  const user = unprivilegedUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  const flags = ['--username=mortise', '--auth=trust', '--encoding=UTF8', '--no-locale', '--no-sync'];
  await promisify(execFile)(path.join(programs, 'initdb'), [...flags, folder], options);

  const port = await freePort();
  const settings = ['-D', folder, '-h', '127.0.0.1', '-p', String(port), '-k', folder];
  const server = spawn(path.join(programs, 'postgres'), settings, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  const closed = once(server, 'close').then(() => rmSync(folder, { recursive: true, force: true }));
  const halt = () => server.kill('SIGQUIT');
  process.on('exit', halt);
  await new Promise((resolve, reject) => {
    let log = '';
    server.stderr.on('data', (text) => {
      log = (log + text).slice(-4000);
      if (log.includes('ready to accept connections')) resolve(undefined);
    });
    closed.then(() => reject(new Error(`PostgreSQL did not start:\n${log}`)));
  });
  return {
    url: `postgres://mortise@127.0.0.1:${port}/postgres`,
    async stop() {
      process.off('exit', halt);
      halt();
      await closed;
    },
  };
}

/** Runs one statement on a connection of its own, and answers its rows. */
export async function query(url: string, statement: string): Promise<Record<string, unknown>[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

/** Answers its URL. Like most databases in use, it sorts by a language's rules and not by bytes. */
export async function createDatabase(url: string, name: string): Promise<string> {
  await query(url, `create database ${name} template template0 locale_provider icu icu_locale 'en'`);
  return new URL(name, url).href;
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const idOf = (flag: string): number => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: idOf('-u'), gid: idOf('-g') };
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
