import { copyFileSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../../test/mortise-process.ts';
import { folderSettings } from '../../data-folder/settings.ts';
import { SecretVault } from './vault.ts';

test('a secret is encrypted with its hosts, and readable only by its owner', async () => {
  const folder = scratchFolder();
  await new SecretVault(folderSettings(folder)).store('CRM', 'hunter2', ['API.example.com', 'http://crm.test:8080']);
  const origins = ['https://api.example.com', 'http://crm.test:8080'];
  expect(await new SecretVault(folderSettings(folder)).reveal('CRM')).toEqual({
    name: 'CRM',
    value: 'hunter2',
    origins,
  });
  const file = path.join(folder, 'secrets/CRM');
  expect(Buffer.from(readFileSync(file, 'utf8'), 'base64').toString()).not.toMatch(/hunter2|example/);
  expect([file, path.join(folder, 'secrets.key')].map((name) => statSync(name).mode & 0o077)).toEqual([0, 0]);
});

test('it opens with no other key, and under no other name', async () => {
  const folder = scratchFolder();
  const vault = new SecretVault(folderSettings(folder), 'one');
  await vault.store('CRM', 'hunter2', ['crm.test']);
  copyFileSync(path.join(folder, 'secrets/CRM'), path.join(folder, 'secrets/ERP'));
  await expect(vault.reveal('ERP')).rejects.toThrow('cannot be decrypted');
  await expect(new SecretVault(folderSettings(folder), 'two').reveal('CRM')).rejects.toThrow('cannot be decrypted');
  expect(await vault.reveal('../secrets/CRM')).toBeUndefined();
});

test.each([
  ['../KEY', 'hunter2', 'crm.test', 'capitals, digits and underscores'],
  ['CRM', 'hunter\r\n2', 'crm.test', 'one line'],
  ['CRM', 'hunter2', '*.crm.test', 'no path or wildcard'],
  ['CRM', 'hunter2', 'crm.test/api', 'no path or wildcard'],
])('%j, %j for %s is refused', async (name, value, host, says) => {
  const vault = new SecretVault(folderSettings(scratchFolder()));
  await expect(vault.store(name, value, [host])).rejects.toThrow(says);
  expect(await vault.names()).toEqual([]);
});
