import { catalog } from '@mortise/materials/catalog';
import { printMarkup } from '@mortise/pages';
import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { sample } from '../frame/presets.fixture.ts';
import { createPage, customersTable } from '../publishing/customers.fixture.ts';
import { edit, insert, useStudio } from '../studio.fixture.ts';

describeWith(['chromium'], "the agent's check in the studio", ({ chromium }) => {
  const openStudio = useStudio(chromium);

  test('finds what only a browser can, by node, writes no row, and passes the repair', async () => {
    const faulty = `<Section>
      <Card id="wide" style={{ minWidth: 900 }}><Text>Wide</Text></Card>
      <Text id="faint" style={{ color: '#bbb' }}>Faint</Text>
      <Text id="broken">{state.user.name}</Text>
      <Field id="bare" label={state.blank}/>
      <Button id="throws" onClick={() => state.user.save()}>Save</Button>
    </Section>
    <Button id="writes" onClick={() => data.people.add({ name: 'Ghost' })}>Add</Button>`;
    const removals = ['wide', 'faint', 'broken', 'bare', 'throws'].map((id) => ({ op: 'remove', id }));
    const studio = await openStudio([insert(faulty), edit(...removals), { text: 'Mended.' }]);
    await studio.api('POST', '/tables/edits', { ops: [customersTable] });
    const id = await createPage(studio.api, 'People', [
      { op: 'page', state: { user: 0, blank: '' }, dataSource: { people: { table: 'customers', allow: ['add'] } } },
      { op: 'page', lifeCycles: { onMounted: 'function () { setState({ user: null }) }' } },
      { op: 'insert', markup: '<Text id="old" style={{ color: "#ccc" }}>Faint already</Text>' },
    ]);
    await studio.page.goto(`${studio.server.origin}/?page=${id}`);
    await studio.canvas.getByText('Faint already').waitFor();
    const turn = await studio.ask('Add things');

    const [first, second] = studio.endpoint.requests.slice(1).map((request) => JSON.stringify(request.messages.at(-1)));
    expect(
      Array.from(first.matchAll(/\\n- (\w+) .*?: ([^.:]*)/g), ([, id, problem]) => `${id}: ${problem}`).sort(),
    ).toEqual([
      'bare: It has no label',
      'broken: Error',
      'faint: Its text is hard to read',
      'throws: Error',
      'wide: It overflows a phone',
    ]);
    expect(second).toContain('No faults found.');
    expect(await turn.textContent()).not.toContain('not checked');
    expect((await studio.api('POST', `/pages/${id}/data`, { table: 'customers', verb: 'list' })).total).toBe(2);
    expect(await studio.page.locator('iframe').count()).toBe(1);
  });

  test('finds nothing in the materials as they come, in any preset', async () => {
    const markup = sample.children.map((node) => printMarkup(node)).join('');
    const app = '<Table table="customers"/><Chart table="customers" by="city" field="sales"/><Form table="customers"/>';
    const presets = catalog.theme.preset.type.oneOf;
    const restyles = presets.map((preset) => edit({ op: 'page', theme: { preset } }));
    const studio = await openStudio([insert(markup + app), ...restyles, { text: 'Done.' }]);
    await studio.api('POST', '/tables/edits', { ops: [customersTable] });
    await studio.ask('Try each style');
    const checks = studio.endpoint.requests
      .slice(1)
      .map(({ messages }) => messages.at(-1).content.split('\n\n').at(-1));
    expect(checks).toEqual(Array(presets.length + 1).fill('<result tool="check_page">\nNo faults found.\n</result>'));
  });
});
