import { expect, test } from 'vitest';
import { useStudio } from '../../apps/studio/src/studio.fixture.ts';
import { describeWith } from '../needs.ts';
import recording from './pricing-page.json' with { type: 'json' };

const nodesOf = (node) => [node, ...(Array.isArray(node.children) ? node.children.flatMap(nodesOf) : [])];
const ownFields = ({ children, ...fields }) => JSON.stringify(fields);

describeWith(['chromium'], 'a recorded conversation with a capable model', ({ chromium }) => {
  const open = useStudio(chromium);

  test('builds a pricing page, makes one small edit and answers a question', async () => {
    const { turns } = recording;
    const [build, edit, question] = turns;
    const { ask, canvas, endpoint, stored } = await open(turns.flatMap(({ replies }) => replies));

    const built = await ask(build.request);
    expect(await built.innerText()).toContain('3/3');
    for (const name of ['Starter', 'Pro', 'Business'])
      await canvas.getByRole('heading', { name, exact: true }).waitFor();
    await canvas.getByLabel('Email').waitFor();
    expect(endpoint.requests).toHaveLength(2);
    const before = nodesOf((await stored()).page).map(ownFields);

    await ask(edit.request);
    await canvas.getByText('★ Most popular').waitFor();
    expect(endpoint.requests).toHaveLength(4);
    const edited = await stored();
    const changed = nodesOf(edited.page).filter((node, index) => ownFields(node) !== before[index]);
    expect(changed.map(({ props }) => props.name)).toEqual(['Pro']);

    const answered = await ask(question.request);
    expect(await answered.locator('strong').first().innerText()).toBe('组件');
    expect(await answered.innerText()).toContain('No changes');
    expect(endpoint.requests).toHaveLength(5);
    expect(await stored()).toEqual(edited);

    // Each request extends the one before, so a provider's cache serves all but its end.
    for (const [index, request] of endpoint.requests.slice(1).entries()) {
      const earlier = endpoint.requests[index];
      expect(request.tools).toEqual(earlier.tools);
      expect(request.messages.slice(0, earlier.messages.length)).toEqual(earlier.messages);
    }
  });
});
