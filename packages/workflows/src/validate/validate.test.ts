import { expect, test } from 'vitest';
import { describeProblem, editWorkflow, releaseWorkflow, runInMemory, validateWorkflow } from '../index.ts';
import { call, EXPENSES, hostOf, node, started } from '../workflows.fixture.ts';
import { BLOCKS } from './problem.ts';

const step = (id, next = undefined, values = {}) => node(id, 'set', { values }, next);
const one = (type, settings) => started(node('it', type, settings));
const http = (settings) => one('http', { url: 'https://api.test/', ...settings });
const cron = (settings) => ({
  nodes: [node('it', 'schedule', { cron: '0 9 * * *', timeZone: 'UTC', ...settings }, [])],
});
const sub = (workflow) => one('sub_workflow', { workflow });
const fork = node('fork', 'parallel', undefined, ['a', 'b']);
const each = node('each', 'loop', { items: [] }, { each: 'a', done: 'b' });
const retried = Array.from({ length: 30 }, (_, n) => call(`n${n}`, '', n < 29 ? `n${n + 1}` : [], { retries: 10 }));

/** By code, workflows that have that problem and no other, with what it says. */
const CASES = {
  bad_id: [
    [started(step('a'), step('a')), /^a: two nodes have this id\. Choose another, such as a2/],
    ...['input', 'secrets', 'delete', 'Math'].map((id) => [started(step(id)), /reserved word\. Choose another/]),
  ],
  unknown_type: [[one('http_request'), /^it: there is no type "http_request"\. Did you mean http\?/]],
  bad_setting: [
    [http({ heders: {} }), /no setting "heders"\. Did you mean headers\?/],
    [http({ method: 'post' }), /"method" cannot be "post"\. Did you mean POST/],
    [http({ method: '{{input.m}}' }), /cannot hold \{\{ \}\}\. Write its value out/],
    [http({ method: 'GET', body: {} }), /Put the values in the URL/],
    [http({ body: '{"a":"{{input.a}}"}' }), /JSON as text.*Write it as an object/],
    ...['{{input.url}}', 'https://{{input.host}}/', 'https://api.test{{input.rest}}', 'https://a:b@api.test/'].map(
      (url) => [http({ url }), /must start with its scheme and host written out/],
    ),
    [http({ headers: { Authorization: 'Bearer abc' } }), /holds a credential.*Write \{\{secrets\.NAME\}\}/],
    [http({ url: 'https://api.test/?api_key=abc' }), /"api_key" holds a credential/],
    [http({ body: { a: '{{secrets.CRM}}' } }), /stands only in an http node's url or headers/],
    [http({ headers: { a: '{{secrets.CRM.slice(1)}}' } }), /cannot use a secret so/],
    [one('llm', { prompt: 'Use {{secrets.CRM}}' }), /cannot use a secret so/],
    [one('llm', { prompt: 'Hi {{input.a' }), /needs \}\} after `input\.a`/],
    [one('llm', { prompt: 'Hi', schema: { type: 'string' } }), /must describe an object, such as/],
    [one('code', { code: 'return 1 +* 2' }), /invalid JavaScript near `return 1 \+\* 2`/],
    [one('delay', { seconds: -1 }), /must be at least 0, not -1/],
    [one('delay', { seconds: '5' }), /must be a number, not "5"/],
    [one('delay', { until: 'tomorrow' }), /Give an ISO time/],
    [one('table_write', { table: 'expenses', id: '1', values: {} }), /Set "action" to update or remove/],
    [cron({ timeZone: 'Mars/Base' }), /Use an IANA name/],
    ...['* * * * * *', '0 0 30 2 *', 'daily'].map((text) => [cron({ cron: text }), /Give a minute, hour, day/]),
  ],
  bad_wire: [
    [started(step('a', 'sav'), step('save')), /leads to "sav", which does not exist\. Did you mean save/, 2],
    [started(step('a', { done: [] })), /no port "done"\. Valid: out, error/],
    [started(step('a', ['b', 'b']), step('b')), /twice\. List it once/],
    [started(step('a', 'b'), node('b', 'manual', undefined, [])), /a trigger only starts a run\. Remove the wire/],
  ],
  cycle: [[started(step('a', 'b'), step('b', 'a')), /^b: port "out" leads back to a.*use retries or a loop node/]],
  missing_setting: [
    [one('http'), /"url" is not set\. Give it: url, the host must be written out/],
    [one('delay'), /Give it "seconds" or "until"/],
    [one('table_write', { table: 'expenses', action: 'remove' }), /Give it "id", to remove a row/],
  ],
  no_trigger: [[{ nodes: [step('a')] }, /Add a trigger/]],
  unreachable: [[started(step('a'), step('b', 'c'), step('c')), /^b: nothing leads to it\. Add it to the "next"/]],
  unwired_port: [
    [started(node('it', 'condition', { if: true }, { true: [] })), /Set next\.false to a node, or to \[\]/],
  ],
  crossed_branches: [
    [started(fork, step('a', 'c'), step('b', 'c'), step('c')), /^c: .*Lead branches into a join first/],
    [started(each, step('a', 'b'), step('b')), /^b: .*from its "done" port/],
    [one('join'), /a join follows the branches of a parallel node/],
  ],
  not_upstream: [
    [started(step('a', 'b', { x: '{{b.x}}' }), step('b')), /reads "b", which does not run before it\. Wire a after b/],
    [started(fork, step('a'), step('b', [], { x: '{{a.x}}' })), /does not run before it/],
    [started(each, step('a'), step('b', [], { x: '{{a.x}}' })), /read the loop's results/],
    [started(step('a', [], { x: '{{inptu.x}}' })), /reads "inptu", which is not defined\. Did you mean input/],
    [one('code', { code: 'return secrets.CRM' }), /reads "secrets", which is not defined/],
  ],
  too_many_steps: [[started(...retried), /Use fewer retries, or move a part into a sub-workflow/]],
  bad_sub_workflow: [
    [sub('back'), /It would call itself: main → back → main/],
    [sub('hook'), /It needs a manual trigger/],
    [sub('absent'), /"absent" cannot be called\. There is no document/],
  ],
  missing_resource: [
    [one('table_read', { table: 'expense' }), /no table "expense"\. Did you mean expenses/],
    [http({ headers: { a: '{{secrets.ERP}}' } }), /no secret "ERP"\. The user adds secrets; never ask for the value/],
  ],
};

const others = { back: sub('main'), hook: { nodes: [node('on', 'webhook', undefined, [])] } };
const resources = async () => ({ table: ['expenses'], secret: ['CRM'] });
const person = { author: { kind: 'person' } };

test('every kind of problem has its cases', () => {
  expect(Object.keys(CASES)).toEqual(Object.keys(BLOCKS));
});

for (const [code, cases] of Object.entries(CASES)) {
  test.each(cases.map(([workflow, says, count = 1]) => ({ workflow, says, count })))(
    `${code} $says`,
    async ({ workflow, says, count }) => {
      const refusal = await releaseWorkflow(hostOf(workflow, { others, resources }), 'main').catch((error) => error);
      expect(refusal.problems).toHaveLength(count);
      expect([refusal.problems[0].code, describeProblem(refusal.problems[0])]).toEqual([
        code,
        expect.stringMatching(says),
      ]);

      const ops = workflow.nodes.map((added) => ({ op: 'add', ...added }));
      const saving = editWorkflow(hostOf({ nodes: [] }, { others, resources }), 'main', ops, person);
      expect(await saving.then(Boolean, () => false)).toBe(BLOCKS[code] !== 'saving');
    },
  );
}

test('a sound workflow has none', async () => {
  expect(await validateWorkflow(EXPENSES, hostOf(EXPENSES, { resources }))).toEqual([]);
});

test('a workflow that came with faults can be mended a step at a time', async () => {
  const host = hostOf(started(node('a', 'nope', undefined, 'b'), node('b', 'nope')));
  await editWorkflow(host, 'main', [{ op: 'set', id: 'a', type: 'code', settings: { code: 'return 1' } }], person);
  expect(await validateWorkflow((await host.read('main')).document, host)).toMatchObject([{ node: 'b' }]);
});

test('a release pins its sub-workflows, and later edits change only the drafts', async () => {
  const host = hostOf(sub('inner'), { others: { inner: started(step('a', [], { version: 1 })) } });
  const stored = JSON.stringify(await releaseWorkflow(host, 'main'));
  const release = await releaseWorkflow(host, 'main');
  await editWorkflow(host, 'inner', [{ op: 'set', id: 'a', settings: { values: { version: 2 } } }], person);
  await editWorkflow(host, 'main', [{ op: 'remove', id: 'it' }], person);
  expect(JSON.stringify(release)).toBe(stored);
  const runtime = { ...host, release: JSON.parse(stored) };
  expect((await runInMemory(runtime, { runId: 'run' })).output).toEqual({ version: 1 });
});
