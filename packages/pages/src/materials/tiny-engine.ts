import type { Catalog, Material, Prop, PropType } from '../catalog/catalog.ts';
import { bareMaterial, HTML_TAGS } from '../catalog/html-tags.ts';
import { TINY_ENGINE_GUIDANCE } from '../catalog/tiny-engine-rules.ts';
import { own, toList, valueAt } from '../document/json.ts';
import { VOID_TAGS } from '../markup/attributes.ts';
import { choiceOf, type Declared, recordsAt, titleOf, toMaterials } from './bundle-parts.ts';

/** The canvas has these whatever the bundle lists. */
const BUILT_IN: Material[] = [
  { name: 'Text', description: '', props: { text: { type: 'string' } }, takesOtherProps: true, children: 'none' },
  { name: 'Icon', description: '', props: { name: { type: 'string' } }, takesOtherProps: true, children: 'none' },
];

/** Editors are named `MetaSwitch` before version 2 and `SwitchConfigurator` from then on. */
const TYPE_BY_EDITOR: Record<string, PropType> = {
  Switch: 'boolean',
  Number: 'number',
  Numberic: 'number',
  Input: 'string',
  BindI18n: 'string',
  I18n: 'string',
  Color: 'string',
};
/** These edit something other than the prop that they stand under. */
const NOT_PROPS = ['HtmlText', 'HtmlAttributes', 'LayoutGrid'];

/** `materials` is the object that holds `components` and `snippets`. */
export function readTinyEngineBundle(materials: unknown): Catalog {
  const components = recordsAt(materials, 'components');
  const snippets = [
    ...components.flatMap((component) => recordsAt(component, 'snippets')),
    ...recordsAt(materials, 'snippets').flatMap((group) => recordsAt(group, 'children')),
  ].map(({ snippetName, schema }) => ({ componentName: snippetName, ...(schema as object) }));
  const listed = toMaterials(components.flatMap(readComponent), snippets);
  if (listed.length === 0) return { materials: [] };
  const blocks = recordsAt(materials, 'blocks').flatMap(({ label }) => (typeof label === 'string' ? label : []));
  const names = new Set(listed.map(({ name }) => name));
  const others = [...BUILT_IN, ...[...blocks, ...HTML_TAGS].map(bareMaterial)].filter(({ name }) => !names.has(name));
  return { materials: [...listed, ...others], guidance: TINY_ENGINE_GUIDANCE, isTinyEngine: true };
}

/** One entry may stand for several tags, as the one for headings does. */
function readComponent(component: Record<string, unknown>): Declared[] {
  const fields = recordsAt(component, 'schema', 'properties').flatMap((group) => recordsAt(group, 'content'));
  const events = Object.keys(valueAt(component, ['schema', 'events']) ?? {});
  const props = Object.fromEntries([
    ...fields.flatMap(readProp),
    ...events.map((name) => [name, { type: 'function' }]),
  ]);
  const isMarked =
    valueAt(component, ['configure', 'isContainer']) || valueAt(component, ['schema', 'slots', 'default']);
  const names = toList(component.component).filter((name) => typeof name === 'string');
  return names.map((name) => ({
    name,
    description: titleOf(component.name),
    props,
    isContainer: Boolean(isMarked) || (HTML_TAGS.includes(name) && !VOID_TAGS.includes(name)),
    nestingRule: valueAt(component, ['configure', 'nestingRule']),
  }));
}

/** `required` is true of nearly every prop and `defaultValue` is often filler, so neither is kept. */
function readProp({ property: name, widget }: Record<string, unknown>): [string, Prop][] {
  const editor = String(valueAt(widget, ['component'])).replace(/^Meta|Configurator$/, '');
  if (typeof name !== 'string' || NOT_PROPS.includes(editor)) return [];
  // A model's value is whatever the component holds, though it is edited in a text box.
  if (name === 'modelValue') return [[name, { type: 'any' }]];
  if (editor !== 'Select' || valueAt(widget, ['props', 'multiple']))
    return [[name, { type: own(TYPE_BY_EDITOR, editor) ?? 'any' }]];
  const values = recordsAt(widget, 'props', 'options').map(({ value }) => value);
  // The numbers on offer, such as a column's spans, are only the usual ones.
  const areNumbers = values.length > 0 && values.every((value) => typeof value === 'number');
  return [[name, { type: areNumbers ? 'number' : choiceOf(values) }]];
}
