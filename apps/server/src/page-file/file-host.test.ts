import * as fs from 'node:fs';
import path from 'node:path';
import { editPage } from '@mortise/pages';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test/mortise-process.ts';
import { insertText } from '../api/client.fixture.ts';
import { FileHost } from './file-host.ts';
import { pageFile, setText } from './page-file.fixture.ts';

const apply = (host, ...ops) => editPage(host, host.id, ops, { author: { kind: 'agent' } });

test('a write replaces the file behind a link, keeps its mode and leaves nothing beside it', async () => {
  const { file, texts } = pageFile();
  fs.chmodSync(file, 0o660);
  const link = path.join(scratchFolder(), 'link.json');
  fs.symlinkSync(file, link);
  const { ino } = fs.statSync(file);
  await apply(await FileHost.open(link), setText('title', 'New'));
  expect(texts()).toEqual(['New', 'Old note']);
  expect(fs.lstatSync(link).isSymbolicLink()).toBe(true);
  expect(fs.statSync(file).mode & 0o777).toBe(0o660);
  expect(fs.statSync(file).ino).not.toBe(ino);
  expect(fs.readdirSync(path.dirname(file))).toEqual(['page.json']);
});

test('an absent file is created by the first commit and no sooner, even behind a link', async () => {
  const folder = scratchFolder();
  fs.symlinkSync('new.json', path.join(folder, 'link.json'));
  const host = await FileHost.open(path.join(folder, 'link.json'));
  await host.read(host.id);
  expect(fs.readdirSync(folder)).toEqual(['link.json']);
  await apply(host, insertText('a', 'A'));
  expect(fs.readFileSync(path.join(folder, 'new.json'), 'utf8')).toContain('"Text"');
  await expect(FileHost.open(path.join(folder, 'absent/page.json'))).rejects.toThrow(/there is no folder/);
});

test("an edit between our read and our write becomes a person's commit, and ours is turned back", async () => {
  const { file, texts, editByHand } = pageFile();
  const host = await FileHost.open(file);
  const { document } = await host.read(host.id);
  editByHand('Old note', 'Mine');
  expect(await host.append(host.id, { revision: 1, edits: [] }, { ...document, children: [] })).toBe(false);
  await apply(host, setText('title', 'New'));
  expect(texts()).toEqual(['New', 'Mine']);
  expect((await host.commitsAfter(host.id, 0)).map(({ author }) => author.kind)).toEqual(['person', 'agent']);
});

test('a file that breaks while it is open is left alone until it is mended', async () => {
  const { file, texts, editByHand } = pageFile();
  const host = await FileHost.open(file);
  editByHand('"Old note"', 'Old note');
  const broken = fs.readFileSync(file, 'utf8');
  await expect(apply(host, setText('title', 'New'))).rejects.toThrow(/cannot be read as a page/);
  expect(fs.readFileSync(file, 'utf8')).toBe(broken);
  editByHand('Old note', '"Mended"');
  await apply(host, setText('title', 'New'));
  expect(texts()).toEqual(['New', 'Mended']);
});

test('a node with no id in the file keeps the one that it was given, through our edits and a stranger’s', async () => {
  const { file, texts, editByHand } = pageFile();
  editByHand('"id": "note",', '');
  const host = await FileHost.open(file);
  const { id } = (await host.read(host.id)).document.children[1];
  await apply(host, { ...insertText('first', 'First'), before: 'title' });
  editByHand('Old title', 'Mine');
  await apply(host, setText(id, 'New note'));
  expect(texts()).toEqual(['First', 'Mine', 'New note']);
});
