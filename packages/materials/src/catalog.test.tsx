import fc from 'fast-check';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { catalog, PageRenderer } from './index.ts';

function render(children, fields) {
  const page = { componentName: 'Page', id: 'page', children, ...fields };
  return renderToStaticMarkup(<PageRenderer page={page} />).replace(/<style.*?<\/style>/s, '');
}

test('the catalog is plain data, but for the functions that give grants', () => {
  expect(JSON.parse(JSON.stringify(catalog))).toEqual({
    ...catalog,
    materials: catalog.materials.map(({ grants, ...data }) => data),
  });
});

test.each(catalog.materials)('$name draws with no props, and puts the common ones on its root', ({ name }) => {
  const props = { anchor: 'here', className: 'mine', style: 'z-index: 3; --link: url("a;b"); broken' };
  const html = render([{ componentName: name, id: 'it', props }]);
  const [root] = html.match(/<[^>]*data-node-id="it"[^>]*>/);
  expect(html).toContain(`data-component="Page">${root}`);
  expect(root).toContain('id="here"');
  expect(root).toContain(`class="m-${name.toLowerCase()} mine`);
  expect(root).toContain('style="z-index:3;--link:url(&quot;a;b&quot;)"');
  expect(html).not.toMatch(/undefined|m-stand-in/);
});

test('no value of any prop or theme token stops the rest of the page', () => {
  const anyValues = (props) =>
    fc.dictionary(fc.constantFrom('unknown', ...Object.keys(props)), fc.jsonValue({ maxDepth: 2 }));
  const anyNode = fc
    .constantFrom(...catalog.materials)
    .chain(({ name, props }) =>
      fc.record({ componentName: fc.constant(name), id: fc.constant('it'), props: anyValues(props) }),
    );
  const property = fc.property(anyNode, anyValues(catalog.theme), (node, theme) => {
    const html = render([node, { componentName: 'Text', id: 'after', children: 'Still here' }], { theme });
    expect(html).toContain('data-node-id="it"');
    expect(html).toContain('Still here');
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test.each([
  'javascript:alert(1)',
  ' JaVa\tScript:alert(1)',
  '\u0001javascript:alert(1)',
  'vbscript:x',
  'data:text/html,x',
])('the link %j is dropped', (href) => {
  const links = (href) => [
    { componentName: 'Button', id: 'button', props: { href } },
    { componentName: 'Footer', id: 'footer', props: { links: [{ label: 'Go', href }] } },
  ];
  expect(render(links(href))).not.toContain('href');
  expect(render(links('mailto:a@example.com')).match(/href="mailto:/g)).toHaveLength(2);
});

test('default phrases follow the language of the text, unless the theme names one', () => {
  const form = (label) => [
    {
      componentName: 'Form',
      id: 'form',
      children: [{ componentName: 'Field', id: 'field', props: { name: 'email', type: 'email', label } }],
    },
  ];
  expect(render(form('邮箱'))).toContain('>提交<');
  expect(render(form('Your name, in English or in 中文'))).toContain('>Submit<');
  expect(render(form('Email'), { theme: { language: 'zh' } })).toContain('>提交<');
});

test('nodes with a repeated or missing id are each drawn once', () => {
  const text = (id, children) => ({ componentName: 'Text', id, children });
  const html = render([
    { componentName: 'Card', id: 'a', children: [text('a', 'one'), text('a', 'two'), text(undefined, 'three')] },
  ]);
  expect(html.replace(/<[^>]*>/g, '')).toBe('onetwothree');
});
