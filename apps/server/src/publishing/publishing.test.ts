import { expect, test } from 'vitest';
import { serveInProcess } from '../api/client.fixture.ts';

const fields = [
  { name: 'name', type: 'text' },
  { name: 'note', type: 'text' },
];

async function withPages(markupByName, options = {}) {
  const server = await serveInProcess(options);
  const { call, origin } = server;
  await call('POST', '/tables/edits', { ops: [{ op: 'create', table: 'leads', fields, rows: [['Ada', 'Private']] }] });
  const pages = {};
  for (const [name, markup] of Object.entries(markupByName)) {
    const path = `/pages/${(await call('POST', '/pages', { name })).body.id}`;
    const insert = (markup) => call('POST', `${path}/edits`, { ops: [{ op: 'insert', markup }] });
    expect((await insert(markup)).status).toBe(200);
    const offer = async () => (await call('GET', `${path}/publication`)).body.offer;
    const publish = async (seen) => call('PUT', `${path}/publication`, { digest: (seen ?? (await offer())).digest });
    pages[name] = { path, insert, offer, publish, address: async () => (await publish()).body.published.path };
  }
  async function visit(path, body, headers = {}) {
    const post = body && {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    };
    const response = await fetch(origin + path, post);
    return { status: response.status, body: await response.json(), headers: response.headers };
  }
  return { ...server, pages, visit };
}

const add = (values) => ({ table: 'leads', verb: 'add', values });
const list = { table: 'leads', verb: 'list' };

test('a public form adds rows and can do nothing else, even after the draft may', async () => {
  const { pages, visit, call } = await withPages({ Form: '<Form table="leads" fields={["name"]}/>' });
  const address = await pages.Form.address();
  expect(address).toMatch(/^\/p\/[\w-]{22}$/);
  await pages.Form.insert('<Table table="leads"/>');

  expect((await visit(`${address}/data`, add({ name: 'Grace' }))).status).toBe(200);
  const others = [
    list,
    add({ note: 'x' }),
    { ...list, verb: 'summarise', measure: 'count' },
    { ...list, verb: 'remove', id: '1' },
  ];
  for (const request of others) expect((await visit(`${address}/data`, request)).status).toBe(403);
  expect((await visit(`${address}/data`, { verb: 'drop' })).status).toBe(400);
  expect((await visit(`${address}/page`)).body.page.children).toHaveLength(1);
  expect((await call('POST', `${pages.Form.path}/data`, list)).body.total).toBe(2);

  expect(await pages.Form.address()).toBe(address);
  expect((await visit(`${address}/data`, list)).body.total).toBe(2);
});

test('publishes only what the person saw, and a later field stays private', async () => {
  const { pages, visit, call } = await withPages({ List: '<Table table="leads"/>' });
  const addField = (name) =>
    call('POST', '/tables/edits', { ops: [{ op: 'alter', table: 'leads', fields: [{ name, type: 'text' }] }] });
  for (const change of [() => pages.List.insert('<Text>New</Text>'), () => addField('phone')]) {
    const seen = await pages.List.offer();
    await change();
    expect((await pages.List.publish(seen)).body.error.code).toBe('changed_meanwhile');
  }
  const address = await pages.List.address();
  await addField('salary');
  const [row] = (await visit(`${address}/data`, list)).body.rows;
  expect(Object.keys(row)).toEqual(['id', 'name', 'note', 'phone', 'createdAt']);
});

test('tells a visitor only of linked pages that are published, and ends with unpublishing or deleting', async () => {
  const { pages, visit, call } = await withPages({
    Admin: '<Text>Admin</Text>',
    Thanks: '<Text>Thanks</Text>',
    Home: '<Button href="page:Thanks">Go</Button>',
  });
  const [home] = [await pages.Home.address(), await pages.Admin.address()];
  expect((await visit(`${home}/page`)).body.pages).toEqual([]);
  const thanks = await pages.Thanks.address();
  expect((await visit(`${home}/page`)).body.pages).toEqual([['Thanks', thanks]]);

  await call('DELETE', `${pages.Thanks.path}/publication`);
  expect(await pages.Thanks.address()).not.toBe(thanks);
  await call('DELETE', pages.Home.path);
  for (const gone of [thanks, home]) expect((await visit(`${gone}/page`)).status).toBe(404);
});

test('limits the size and the rate of what a visitor sends', async () => {
  const { pages, visit } = await withPages({ Form: '<Form table="leads"/>' });
  const data = `${await pages.Form.address()}/data`;
  const answers = await Promise.all(Array.from({ length: 61 }, () => visit(data, add({ name: 'A' }))));
  const refused = answers.filter(({ status }) => status !== 200);
  expect(refused.map(({ status, headers }) => [status, headers.has('retry-after')])).toEqual([[429, true]]);
  expect((await visit(data, add({ name: 'A'.repeat(70_000) }))).status).toBe(413);
});

test('behind a proxy, a visitor who writes too much shuts nobody else out', async () => {
  const { pages, visit } = await withPages({ Form: '<Form table="leads"/>' }, { env: { MORTISE_PROXIES: '1' } });
  const data = `${await pages.Form.address()}/data`;
  const from = async (address) => (await visit(data, add({ name: 'A' }), { 'x-forwarded-for': address })).status;
  expect(await Promise.all(Array.from({ length: 61 }, () => from('192.0.2.1')))).toContain(429);
  expect(await from('192.0.2.2')).toBe(200);
});

test("a frame's policy carries its own page's image origins, and only plain origins are taken", async () => {
  const { pages, call, origin } = await withPages({ One: '<Text>1</Text>', Two: '<Text>2</Text>' });
  const allow = (origins) => call('PUT', `${pages.One.path}/image-origins`, { origins });
  for (const bad of ['https://*', 'https://a.test; script-src *', 'https:', 'a.test']) {
    expect((await allow([bad])).status).toBe(400);
  }
  const published = await pages.One.address();
  await allow(['https://a.test']);
  const images = async (query) =>
    /img-src ([^;]*)/.exec((await fetch(`${origin}/frame/?${query}`)).headers.get('content-security-policy'))[1];
  expect(await images(`page=${pages.One.path.slice(7)}`)).toBe('data: blob: https://a.test');
  expect(await images(`page=${pages.Two.path.slice(7)}`)).toBe('data: blob:');
  expect(await images(`published=${published.slice(3)}`)).toBe('data: blob:');
});

test('a link shows what lies behind it, and stops working once that is more', async () => {
  const { pages, visit } = await withPages({ Inner: '<Text>Hi</Text>', Next: '<Link href="page:Inner">On</Link>' });
  const address = await pages.Next.address();
  await pages.Inner.publish();
  const linked = async () => (await visit(`${address}/page`)).body.pages.map(([name]) => name);
  expect(await linked()).toEqual(['Inner']);

  await pages.Inner.insert('<Table table="leads"/><Link href="page:Next">Back</Link>');
  await pages.Inner.publish();
  expect(await linked()).toEqual([]);
  expect((await pages.Next.offer()).links[0].grants).toMatchObject([list]);
  await pages.Next.publish();
  expect(await linked()).toEqual(['Inner']);

  await pages.Inner.insert('<Form workflow="Pay"/>');
  await pages.Inner.publish();
  expect(await linked()).toEqual([]);
});

test('a field that becomes required later does not turn visitors away', async () => {
  const { pages, visit, call } = await withPages({ Form: '<Form table="leads"/>' });
  const address = await pages.Form.address();
  await call('POST', '/tables/edits', {
    ops: [{ op: 'alter', table: 'leads', fields: [{ name: 'firm', required: true }] }],
  });
  expect((await visit(`${address}/data`, add({ name: 'Grace' }))).status).toBe(200);
  expect((await call('POST', `${pages.Form.path}/data`, add({ name: 'Linus' }))).status).toBe(422);
});

test('renaming a page carries the links to it along', async () => {
  const markup = `<Navbar brand="Old" links={[{label:'Old',href:'page:Old'}]}/><Button onClick={() => navigate('Old')}>Old</Button>`;
  const { pages, call } = await withPages({ Old: '<Text>Hi</Text>', Home: markup });
  await call('PATCH', pages.Old.path, { name: "Ann's" });
  expect((await pages.Home.offer()).links).toMatchObject([{ name: "Ann's" }]);
  const [navbar, button] = (await call('GET', pages.Home.path)).body.page.children;
  expect(navbar.props).toEqual({ brand: 'Old', links: [{ label: 'Old', href: "page:Ann's" }] });
  expect(button.props.onClick.value).toContain(`navigate("Ann's")`);
});
