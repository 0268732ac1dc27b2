import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { frameForSuite } from './frame.fixture.ts';
import { code, expression, node, pageOf } from './pages.fixture.ts';

describeWith(['chromium'], 'a live page', ({ chromium }) => {
  const served = frameForSuite(chromium);

  test('binds both ways, to state and to the item of a loop, and still calls onChange', async () => {
    const view = await served.open(
      pageOf(
        [
          node('Field', { label: 'Name', bind: 'state.name', onChange: code('function () { this.state.edits++ }') }),
          node('Field', {
            label: 'Done',
            type: 'checkbox',
            loop: expression('state.jobs'),
            bind: expression('item.done'),
          }),
          node('Button', { id: 'reset', onClick: code("() => setState({ name: 'Ada' })") }, 'Reset'),
          node('Text', { id: 'all' }, expression('JSON.stringify(state)')),
        ],
        { state: { name: '', edits: 0, jobs: [{ done: false }, { done: false }] } },
      ),
    );
    await view.frame.getByLabel('Name').fill('Grace');
    await view.frame.getByLabel('Done').last().check();
    const state = JSON.parse(await view.node('all').textContent());
    expect(state).toEqual({ name: 'Grace', edits: 1, jobs: [{ done: false }, { done: true }] });
    await view.node('reset').click();
    await expect.poll(() => view.frame.getByLabel('Name').inputValue()).toBe('Ada');
  });

  test('reports links and calls that lead to another page', async () => {
    const view = await served.open(
      pageOf([
        node('Button', { id: 'link', href: 'page:Order list' }, 'Orders'),
        node('Button', { id: 'call', onClick: code("() => navigate('客户')") }, 'Customers'),
      ]),
    );
    await view.node('link').click();
    await view.node('call').click();
    const hrefs = async () => (await view.heard('navigate')).map(({ href }) => href);
    await expect.poll(hrefs).toEqual(['page:Order list', 'page:客户']);
  });
});
