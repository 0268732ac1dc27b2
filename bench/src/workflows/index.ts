// Usage: npm run bench -- workflows [postgres | sqlite]
import { besideDbos } from './beside-dbos.js';
import { onSqlite } from './on-sqlite.js';

const only = process.argv[3];
if (only !== 'sqlite') await besideDbos();
if (only !== 'postgres') await onSqlite();
