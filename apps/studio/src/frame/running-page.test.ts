import { expect, test } from 'vitest';
import { describeWith } from '../../../../test/needs.ts';
import { frameForSuite } from './frame.fixture.ts';
import { code, expression, node, pageOf } from './pages.fixture.ts';

describeWith(['chromium'], 'a running page', ({ chromium }) => {
  const served = frameForSuite(chromium);

  test('runs state, methods, loops, conditions, slots, life cycles and css', async () => {
    const view = await served.open(
      pageOf(
        [
          node('Text', { id: 'count' }, expression('state.count'), ' of ', expression('this.state.limit')),
          node('Button', { id: 'add', onClick: expression('add') }, 'Add'),
          node('Button', { id: 'mutate', onClick: code('() => state.count++') }, 'Mutate'),
          node(
            'Button',
            {
              id: 'pick',
              loop: expression('state.names'),
              loopArgs: ['name'],
              condition: expression('index > 0'),
              onClick: code('function () { this.setState({ picked: this.name }) }'),
            },
            expression('name'),
          ),
          node('Card', {
            id: 'card',
            title: { type: 'JSSlot', value: [node('Badge', { id: 'slot' }, expression('state.picked'))] },
          }),
        ],
        {
          state: { count: 0, names: ['a', 'b', 'c'] },
          methods: { add: code('function add() { this.setState({ count: this.state.count + 1 }) }') },
          lifeCycles: { onMounted: code('function () { setTimeout(() => { state.limit = 9 }) }') },
          css: 'button { color: rgb(1, 2, 3) }',
        },
      ),
    );
    await view.node('add').click();
    await view.node('mutate').click();
    await expect.poll(() => view.node('count').textContent()).toBe('2 of 9');
    expect(await view.node('pick').allTextContents()).toEqual(['b', 'c']);
    await view.node('pick').last().click();
    expect(await view.node('card').textContent()).toBe('c');
    expect(await view.node('add').evaluate((button) => getComputedStyle(button).color)).toBe('rgb(1, 2, 3)');
  });

  test('an edit keeps typed text and the state that it did not touch', async () => {
    const field = node('Field', { id: 'field', label: 'Name', onChange: code('(name) => setState({ name })') });
    const greeting = node('Text', { id: 'greeting' }, expression('state.word + state.name'));
    const view = await served.open(pageOf([field, greeting], { state: { word: 'Hi ', name: '' } }));
    await view.frame.getByLabel('Name').fill('you');
    await view.show(pageOf([node('Heading', {}, 'New'), field, greeting], { state: { word: 'Bye ', name: '' } }));
    expect(await view.node('greeting').textContent()).toBe('Bye you');
    expect(await view.frame.getByLabel('Name').inputValue()).toBe('you');
  });

  test('of 2,000 nodes, only those that changed are drawn again', async () => {
    const counted = (id, label) =>
      node('Text', { id }, expression(`(window.drawn ??= []).push('${id}') && '${label}'`));
    const texts = Array.from({ length: 2000 }, (_, index) => counted(`t${index}`, 'old'));
    const pageWith = (children) => pageOf([node('Stack', { id: 'stack' }, ...children)]);
    const view = await served.open(pageWith(texts));
    const drawn = () => view.frame.evaluate(() => window.drawn.splice(0));
    expect(await drawn()).toHaveLength(2000);

    await view.show(pageWith([counted('first', 'new'), ...texts.with(700, counted('t700', 'new')).slice(0, -1)]));
    expect(await drawn()).toEqual(['first', 't700']);
    expect(await view.node('t700').textContent()).toBe('new');
    expect(await view.node('t1999').count()).toBe(0);
  });

  test('a fault shows on its node, spares the rest, and clears when it is mended', async () => {
    const pageWith = (title) =>
      pageOf(
        [
          node('Card', { id: 'card', title: expression(title) }, node('Text', {}, 'Inside')),
          node('Text', { id: 'syntax' }, expression('1 +')),
          node('Text', { id: 'endless' }, expression('setState({ a: 1 })')),
          node('Text', { id: 'huge', loop: expression('Array(1e9)') }),
          node('List', { id: 'list', items: expression('"one"') }),
          node('Text', { id: 'style', style: { color: expression('Symbol()') } }),
          node('Button', { id: 'button', onClick: code('async () => missing()') }, 'Go'),
          node(
            'TinyGrid',
            { id: 'unknown', header: { type: 'JSSlot', value: node('Text', {}, 'Slot') } },
            node('Text', {}, 'Child'),
          ),
        ],
        { lifeCycles: { onMounted: code('() => absent') } },
      );
    const view = await served.open(pageWith('state.user.name'));
    expect(await view.node('card').textContent()).toMatch(/^Card: Cannot read .* \(in title\)Inside$/);
    expect(await view.node('syntax').textContent()).toContain('Unexpected token');
    expect(await view.node('endless').textContent()).toContain('setState was called while drawing');
    expect(await view.node('huge').textContent()).toContain('the limit is 10000');
    expect(await view.node('list').textContent()).toBe('List: items must be a list, but got string.');
    expect(await view.node('style').textContent()).toContain('Symbol');
    expect(await view.node('unknown').textContent()).toBe('TinyGridSlotChild');
    await view.frame.getByText('lifeCycles.onMounted: absent is not defined').waitFor();

    await view.node('button').click();
    await expect.poll(() => view.node('button').getAttribute('data-error')).toBe('missing is not defined (in onClick)');
    await view.show(pageWith('"Mended"'));
    expect(await view.node('card').textContent()).toBe('MendedInside');
  });

  test('a form names each fault, then reports typed values and clears', async () => {
    const view = await served.open(
      pageOf([
        node(
          'Form',
          {},
          node('Field', { label: 'Email', name: 'email', type: 'email', required: true }),
          node('Field', { label: 'Phone', name: 'phone', type: 'tel' }),
          node('Field', { label: 'Seats', type: 'number', min: 2 }),
          node('Field', { label: 'Plan', name: 'plan', type: 'select', options: ['Free', 'Team'] }),
          node('Field', { label: 'Size', name: 'size', type: 'radio', options: ['Small', 'Large'], required: true }),
          node('Field', { label: 'Agree', name: 'agree', type: 'checkbox' }),
        ),
      ]),
    );
    const { frame } = view;
    await frame.getByLabel('Phone').fill('call me');
    await frame.getByLabel('Seats').fill('1');
    await frame.getByLabel('Seats').press('Enter');
    await expect
      .poll(() => frame.getByRole('alert').allTextContents())
      .toEqual([
        'This field is required.',
        'Enter a valid phone number.',
        'Enter 2 or more.',
        'This field is required.',
      ]);
    expect(await frame.evaluate(() => document.activeElement.name)).toBe('email');

    await frame.getByLabel('Email').fill('a@example.com');
    await frame.getByLabel('Phone').fill('+1 (555) 010-0000');
    await frame.getByLabel('Seats').fill('3');
    await frame.getByLabel('Plan').selectOption('Team');
    await frame.getByLabel('Large').check();
    await frame.getByLabel('Agree').check();
    expect(await frame.getByRole('alert').count()).toBe(0);
    await frame.getByRole('button', { name: 'Submit' }).click();
    const values = {
      email: 'a@example.com',
      phone: '+1 (555) 010-0000',
      Seats: 3,
      plan: 'Team',
      size: 'Large',
      agree: true,
    };
    await expect.poll(() => view.heard('submitted')).toEqual([{ type: 'submitted', values }]);
    expect(await frame.getByRole('status').textContent()).toBe('Thank you!');
    await expect.poll(() => frame.getByLabel('Email').inputValue()).toBe('');
  });

  test('a form whose handler fails keeps what was typed and claims no success', async () => {
    const form = node(
      'Form',
      { id: 'form', success: 'Saved', onSubmit: code('(values) => save(values)') },
      node('Field', { label: 'Name' }),
      node('Button', {}, 'Save'),
    );
    const view = await served.open(pageOf([form]));
    await view.frame.getByLabel('Name').fill('kept');
    await view.frame.getByRole('button').click();
    await expect.poll(() => view.node('form').getAttribute('data-error')).toContain('save is not defined');
    expect(await view.frame.getByLabel('Name').inputValue()).toBe('kept');
    expect(await view.frame.getByRole('status').count()).toBe(0);
    expect(await view.heard('submitted')).toEqual([]);
  });
});
