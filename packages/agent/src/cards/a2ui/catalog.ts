/** What a field holds. A list of words is a choice among them, and the first is the default. */
export type Kind =
  | 'string'
  | 'number'
  | 'count'
  | 'boolean'
  | 'strings'
  | 'conditions'
  | 'list'
  | 'value'
  | 'link'
  | 'media'
  | 'icon'
  | 'options'
  | 'child'
  | 'children'
  | 'tabs'
  | 'action'
  | readonly string[];

/** A name that ends in `?` is optional. */
export type Fields = Readonly<Record<string, Kind>>;

const align = ['stretch', 'start', 'center', 'end'] as const;
const justify = ['start', 'center', 'end', 'spaceBetween', 'spaceAround', 'spaceEvenly', 'stretch'] as const;
const stack = { children: 'children', 'justify?': justify, 'align?': align } as const;

/** A2UI's basic catalog in both versions, plus Table and Chart. It drives reading, the tree's types and the prompt. */
export const components = {
  Text: { text: 'string', 'variant?': ['body', 'caption', 'h1', 'h2', 'h3', 'h4', 'h5'] },
  Image: {
    url: 'media',
    'description?': 'string',
    // A2UI's default is `fill`, which distorts a picture in a box of fixed size.
    'fit?': ['cover', 'contain', 'fill', 'none', 'scaleDown'],
    'variant?': ['mediumFeature', 'icon', 'avatar', 'smallFeature', 'largeFeature', 'header'],
  },
  Icon: { name: 'icon' },
  Video: { url: 'media', 'posterUrl?': 'media' },
  AudioPlayer: { url: 'media', 'description?': 'string' },
  Row: stack,
  Column: stack,
  List: {
    children: 'children',
    'direction?': ['vertical', 'horizontal'],
    'align?': align,
    'listStyle?': ['none', 'ordered', 'unordered'],
  },
  Card: { child: 'child' },
  Tabs: { tabs: 'tabs' },
  Modal: { trigger: 'child', content: 'child' },
  Divider: { 'axis?': ['horizontal', 'vertical'] },
  Button: { child: 'child', action: 'action', 'variant?': ['default', 'primary', 'borderless'] },
  TextField: {
    label: 'string',
    'value?': 'string',
    'placeholder?': 'string',
    'variant?': ['shortText', 'longText', 'number', 'obscured'],
    'validationRegexp?': 'string',
  },
  CheckBox: { label: 'string', value: 'boolean' },
  ChoicePicker: {
    'label?': 'string',
    options: 'options',
    value: 'strings',
    'variant?': ['mutuallyExclusive', 'multipleSelection'],
    'displayStyle?': ['checkbox', 'chips'],
    'filterable?': 'boolean',
  },
  Slider: { 'label?': 'string', value: 'number', 'min?': 'number', max: 'number', 'steps?': 'count' },
  DateTimeInput: {
    'label?': 'string',
    value: 'string',
    'enableDate?': 'boolean',
    'enableTime?': 'boolean',
    'min?': 'string',
    'max?': 'string',
  },
  Table: { 'title?': 'string', 'columns?': 'list', rows: 'list' },
  Chart: { 'title?': 'string', 'columns?': 'list', rows: 'list', 'variant?': ['bar', 'line', 'pie'] },
} as const satisfies Record<string, Fields>;

export type ComponentName = keyof typeof components;

export const inputNames = ['TextField', 'CheckBox', 'ChoicePicker', 'Slider', 'DateTimeInput'] as const;
export type InputName = (typeof inputNames)[number];

export function isInput(name: string): name is InputName {
  return inputNames.includes(name as InputName);
}

export function listFields(fields: Fields): { name: string; kind: Kind; optional: boolean }[] {
  return Object.entries(fields).map(([key, kind]) => ({
    name: key.replace('?', ''),
    kind,
    optional: key.endsWith('?'),
  }));
}
