import type { Catalog, Prop, PropType } from '../catalog/catalog.ts';
import { isRecord, own, toList, valueAt } from '../document/json.ts';
import { choiceOf, type Declared, recordsAt, titleOf, toMaterials } from './bundle-parts.ts';

const GUIDANCE = `This page belongs to lowcode-engine, and becomes React. Code reaches the page only through this: \
{this.state.total}, {this.item.name} in a loop, and onClick={function () { this.setState({ open: true }) }}. \
style is an object.`;

const TYPE_BY_NAME: Record<string, PropType> = {
  string: 'string',
  number: 'number',
  bool: 'boolean',
  func: 'function',
  array: { listOf: 'any' },
  StringSetter: 'string',
  TextAreaSetter: 'string',
  ColorSetter: 'string',
  NumberSetter: 'number',
  BoolSetter: 'boolean',
  FunctionSetter: 'function',
  ArraySetter: { listOf: 'any' },
};

export function readLowcodeAssets(assets: unknown): Catalog {
  // Every page has one `Page`, which is its root.
  const components = recordsAt(assets, 'components').filter(({ componentName }) => componentName !== 'Page');
  const palette = recordsAt(assets, 'componentList').flatMap((group) => recordsAt(group, 'children'));
  const snippets = [...components, ...palette].flatMap((entry) => recordsAt(entry, 'snippets'));
  const schemas = snippets.map(({ schema }) => schema);
  return { materials: toMaterials(components.flatMap(readComponent), schemas), guidance: GUIDANCE };
}

function readComponent(component: Record<string, unknown>): Declared[] {
  const { componentName: name, title, configure, npm } = component;
  if (typeof name !== 'string') return [];
  const panel = Array.isArray(configure) ? configure : valueAt(configure, ['props']);
  const events = toList(valueAt(configure, ['supports', 'events'])).map((event) => valueAt(event, ['name']) ?? event);
  const props: Record<string, Prop> = Object.fromEntries([
    ...toList(valueAt(panel, ['override']) ?? panel).flatMap(readSetting),
    ...recordsAt(component, 'props').flatMap(readProp),
    ...events.flatMap((event) => (typeof event === 'string' ? [[event, { type: 'function' }]] : [])),
  ]);
  const description = titleOf(title);
  return [
    {
      name,
      description: description === name ? '' : description,
      props,
      ...(isRecord(npm) && { npm }),
      // With no `configure`, the bundle was generated from source and does not say.
      isContainer: Boolean(valueAt(configure, ['component', 'isContainer']) || props.children) || !configure,
      nestingRule: valueAt(configure, ['component', 'nestingRule']),
    },
  ];
}

function readProp({ name, propType, defaultValue }: Record<string, unknown>): [string, Prop][] {
  if (typeof name !== 'string') return [];
  const isPlain = ['string', 'number', 'boolean'].includes(typeof defaultValue) && Boolean(defaultValue);
  // Children are as likely to stand between the tags.
  const required = valueAt(propType, ['isRequired']) === true && name !== 'children';
  return [[name, { type: typeOf(propType), ...(required && { required }), ...(isPlain && { default: defaultValue }) }]];
}

function typeOf(propType: unknown): PropType {
  if (!isRecord(propType)) return own(TYPE_BY_NAME, String(propType)) ?? 'any';
  const { type, value } = propType;
  if (type === 'oneOf') return choiceOf(toList(value));
  if (type === 'arrayOf') return { listOf: typeOf(value) };
  if (type !== 'shape' && type !== 'exact') return typeOf(type);
  const fields = Object.fromEntries(toList(value).filter(isRecord).flatMap(readProp));
  return { fields, ...(type === 'shape' && { takesOthers: true }) };
}

/** An entry of the designer's property panel, which often has props that `props` lacks. */
function readSetting(setting: unknown): [string, Prop][] {
  if (!isRecord(setting)) return [];
  const { type, name, setter, items } = setting;
  if (type === 'group') return toList(items).flatMap(readSetting);
  // `!name` and `#name` are controls that set no prop, and `a.b` sets a part of one.
  if (typeof name !== 'string' || !/^[\w$-]+$/.test(name)) return [];
  const editor = String(valueAt(setter, ['componentName']) ?? setter);
  const isChoice = /^(RadioGroup|Select)Setter$/.test(editor) && !valueAt(setter, ['props', 'mode']);
  const options = toList(valueAt(setter, ['props', 'options'])).map((option) => valueAt(option, ['value']) ?? option);
  return [[name, { type: isChoice ? choiceOf(options) : typeOf(editor) }]];
}
