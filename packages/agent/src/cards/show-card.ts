// biome-ignore-all lint/suspicious/noTemplateCurlyInString: `${…}` is A2UI's own syntax
import { messageOf } from '../errors.ts';
import type { Tool, ToolOutput } from '../tools/tool.ts';
import { A2uiCard } from './a2ui/a2ui-card.ts';
import { CardError } from './a2ui/card-error.ts';
import { type ComponentName, components, listFields } from './a2ui/catalog.ts';

const NAME = 'show_card';

/** Fields that are valid, and that a model needs too seldom to pay for in every request. */
const UNLISTED = [
  'fit',
  'align',
  'justify',
  'listStyle',
  'axis',
  'validationRegexp',
  'filterable',
  'posterUrl',
  'steps',
];
const OFFERED: ComponentName[] = [
  'Row',
  'Column',
  'List',
  'Tabs',
  'Divider',
  'Image',
  'Table',
  'Chart',
  'Button',
  'TextField',
  'CheckBox',
  'ChoicePicker',
  'Slider',
  'DateTimeInput',
];

function signature(type: ComponentName): string {
  const fields = listFields(components[type]).filter(({ name }) => !UNLISTED.includes(name));
  const written = fields.map(({ name, kind, optional }) =>
    typeof kind === 'string' || type === 'Image' ? `${name}${optional ? '?' : ''}` : `${name}?:${kind.join('|')}`,
  );
  return `${type}(${written.join(' ')})`;
}

const EXAMPLE = [
  '### Book a table',
  { component: 'Table', columns: ['Time', 'Seats'], rows: [['18:00', 4]] },
  { component: 'TextField', label: 'Name', value: '${/name}', required: true },
  { component: 'ChoicePicker', options: ['Inside', 'Terrace'], value: '${/area}' },
  { component: 'Button', child: 'Book', action: 'book', variant: 'primary' },
];

/** Add it to `tools` to let the model compose a card of its own. */
export function showCardTool(): Tool<{ children: unknown[]; data?: Record<string, unknown> }> {
  return {
    name: NAME,
    title: 'Show a card',
    description: [
      'Show the user a form, choices, a table or a chart. A pressed button comes back as their next message, with all fields.',
      'A child is a Markdown string or {"component", ...fields}:',
      OFFERED.map(signature).join('\n'),
      'A Chart\'s first column names the points. tabs: [{title, child}]. "${/path}" in a string reads `data`, and binds a field.',
      `Example children: ${JSON.stringify(EXAMPLE)}`,
    ].join('\n'),
    inputSchema: {
      type: 'object',
      properties: {
        children: { type: 'array', minItems: 1, items: { anyOf: [{ type: 'string' }, { type: 'object' }] } },
        data: { type: 'object' },
      },
      required: ['children'],
    },
    annotations: { readOnlyHint: true },
    async callback({ children, data = {} }): Promise<ToolOutput> {
      const card = { name: 'composed', template: { component: 'Card', child: { component: 'Column', children } } };
      try {
        const dead = (await A2uiCard.open({ ...card, format: 'a2ui', tool: NAME, data })).findDeadPaths();
        if (dead.length > 0)
          throw new CardError(`\`data\` has nothing at ${dead.join(', ')}. Add it, or write the value in place.`);
      } catch (error) {
        const problems = messageOf(error).replace(/^root\.child\./gm, '');
        return {
          isError: true,
          content: [{ type: 'text', text: `Not shown. Mend this and call again:\n${problems}` }],
        };
      }
      const text = 'The user sees the card. Do not repeat what it shows.';
      return { content: [{ type: 'text', text }], structuredContent: data, _meta: { mortise: { card } } };
    },
  };
}
