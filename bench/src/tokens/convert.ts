// Turns a UI of the OpenUI benchmark into the materials that its parts call for. Every word comes from the original.
import { markdownLines, type Original } from './originals.ts';
import { type Element, element } from './write-markup.ts';

const isLarge = (node?: Original): boolean => node?.props.size === 'large-heavy';
const isSmall = (node?: Original): boolean => node?.props.size === 'small';
const kinds = (nodes: Original[]): string => nodes.map(({ component }) => component).join(' ');
const pluck = (nodes: Original[], prop: string): unknown[] => nodes.map(({ props }) => props[prop]);

/** The first part of each UI is its title. */
export function convertUi({ props: { children } }: Original): Element[] {
  const [head, ...rest]: [Original, ...Original[]] = children;
  const [first, second, third]: Original[] = head.props.children ?? [head];
  const title = first?.props.title ?? first?.props.text;
  const subtitle = first?.props.subtitle ?? second?.props.text;
  return [element('Header', { title, subtitle }, ...badges(third?.props.tags)), ...convertAll(rest)];
}

function convertAll(nodes: Original[]): Element[] {
  return nodes.flatMap((node, index) => {
    // A heading before a table, or a label before radio buttons, is a prop of what follows.
    const takesTitle = (titled?: Original, by?: Original): boolean =>
      by?.component === 'TextContent' && ['Table', 'RadioGroup'].includes(titled?.component ?? '');
    if (takesTitle(nodes[index + 1], node)) return [];
    return convert(node, takesTitle(node, nodes[index - 1]) ? { title: nodes[index - 1]?.props.text } : {});
  });
}

function convert({ component, props }: Original, heading: { title?: string; subtitle?: string } = {}): Element[] {
  switch (component) {
    case 'Stack':
      if (props.direction !== 'row') return convertAll(props.children);
      if (props.justify === 'between')
        return [element('Stack', { row: true, align: 'between' }, ...convertAll(props.children))];
      return [element('Grid', {}, ...convertAll(props.children))];
    case 'Card':
      return [convertCard(props.children)];
    case 'TextContent':
      if (props.size === 'large-heavy') return [element('Heading', {}, props.text)];
      return [element('Text', { muted: props.size === 'small' }, props.text)];
    case 'MarkDownRenderer':
      return markdownLines(props.textMarkdown).map((line) => element('Text', {}, line));
    case 'Callout':
    case 'TextCallout':
      return [
        element('Alert', { title: props.title, tone: props.variant === 'success' && 'success' }, props.description),
      ];
    case 'Tag':
      return [element('Badge', { tone: props.variant }, props.text)];
    case 'TagBlock':
      return [element('Stack', { row: true }, ...badges(props.tags))];
    case 'Separator':
      return [element('Divider')];
    case 'Buttons':
      return [element('Stack', { row: true }, ...convertAll(props.buttons))];
    case 'Button': {
      const variant = { secondary: 'secondary', tertiary: 'ghost' }[props.variant as string];
      return [element('Button', { variant }, props.label)];
    }
    case 'Table':
      return [element('Table', { ...heading, rows: [pluck(props.columns, 'label'), ...props.rows] })];
    case 'BarChart':
    case 'LineChart': {
      const values = Object.fromEntries(props.series.map(({ props }: Original) => [props.category, props.values]));
      const type = component === 'LineChart' && 'line';
      return [element('Chart', { ...heading, type, labels: props.labels, values, x: props.xLabel, y: props.yLabel })];
    }
    case 'PieChart':
      return [
        element('Chart', {
          ...heading,
          type: props.variant,
          labels: pluck(props.slices, 'category'),
          values: pluck(props.slices, 'value'),
        }),
      ];
    case 'ImageGallery': {
      const slide = ({ src, alt, details }: Record<string, string>): Element =>
        element('Card', { subtitle: details }, element('Image', { src, alt }));
      return [element('Carousel', {}, ...props.images.map(slide))];
    }
    case 'Tabs':
      return [element('Tabs', {}, ...convertAll(props.items))];
    case 'TabItem':
      return [element('Tab', { label: props.trigger }, ...convertAll(props.content))];
    case 'Accordion':
    case 'SwitchGroup':
      return convertAll(props.items);
    case 'AccordionItem':
      return [element('Faq', { question: props.trigger }, pluck(props.content, 'text').join(' '))];
    case 'Form': {
      if (!props.buttons) return convertAll(props.fields);
      const [submitLabel, resetLabel] = pluck(props.buttons.props.buttons, 'label');
      return [
        element(
          'Form',
          { submitLabel: submitLabel !== 'Submit' && submitLabel, resetLabel },
          ...convertAll(props.fields),
        ),
      ];
    }
    case 'FormControl':
      return [convertField(props.label, props.input)];
    case 'RadioGroup':
      return [convertField(heading.title, { component, props })];
    case 'SwitchItem':
      return [element('Field', { label: props.label, type: 'switch', hint: props.description, value: props.checked })];
    default:
      throw new Error(`No material is known for ${component}.`);
  }
}

function convertCard(children: Original[]): Element {
  const [head, body, ...rest] = children as [Original, Original, ...Original[]];
  if (head.component !== 'CardHeader') {
    const [label, value, note] = pluck(children, 'text');
    return element('Stat', { label, value, note });
  }
  const { title, subtitle } = head.props;
  if (isLarge(body) && kinds(rest) === 'TextCallout') {
    const { title: note, variant: tone, description } = (rest[0] as Original).props;
    return element('Stat', { label: title, value: body.props.text, note, tone }, `${description} · ${subtitle}`);
  }
  if (isLarge(body)) {
    const [pitch, listTitle, list, buttons, ...notes] = rest as [Original, Original, Original, Original, ...Original[]];
    const [price, period] = body.props.text.split(/ (?=\/)/);
    const plan = {
      name: title,
      description: subtitle,
      price,
      period,
      features: markdownLines(list.props.textMarkdown),
    };
    return element('Plan', plan, ...convertAll([pitch, ...buttons.props.buttons, ...notes, listTitle]));
  }
  if (/Chart|Table/.test(body.component) && rest.every(isSmall)) {
    const [panel] = convert(body, { title, subtitle }) as [Element];
    return { ...panel, children: pluck(rest, 'text') as string[] };
  }
  return element('Card', { title, subtitle }, ...convertAll([body, ...rest]));
}

function convertField(label: string | undefined, { component, props }: Original): Element {
  const {
    rules = [],
    items,
    placeholder,
    defaultValue,
  }: { rules?: string[]; items?: Original[] } & Original['props'] = props;
  const limit = (rule: string): number | undefined =>
    Number(rules.find((text) => text.startsWith(rule))?.split(':')[1]) || undefined;
  const type = { Select: 'select', TextArea: 'textarea', RadioGroup: 'radio' }[component] ?? props.type;
  return element('Field', {
    label,
    type: type !== 'text' && type,
    options: items && pluck(items, 'label'),
    notes: items?.[0]?.props.description && pluck(items, 'description'),
    value: defaultValue && items?.find((item) => item.props.value === defaultValue)?.props.label,
    placeholder,
    required: rules.includes('required'),
    min: limit('minLength'),
    max: limit('maxLength'),
  });
}

function badges(tags: string[] = []): Element[] {
  return tags.map((tag) => element('Badge', {}, tag));
}
