import type { AgentMessage } from '@mortise/agent';
import { EDIT_TOOL, READ_TOOL } from './tool-parts.ts';

/** `page` and each `result` are word for word what the tools send; a test holds them to that. */
interface Example {
  page: string[];
  request: string;
  calls?: { operation: object; result: string }[];
  reply: string;
}

const SHOP = [
  '<Heading id="k1">Rose Florist</Heading>',
  '<Text id="k2">We deliver on Sundays.</Text>',
  '<Button id="k3">Buy flowers</Button>',
];
const SURVEY = [
  '<Form id="f1">',
  ' <Field id="f3" label="City"/>',
  ' <Field id="f4" label="Country"/>',
  '</Form>',
  '<Badge id="f2">Beta</Badge>',
];
const HOTEL = [
  '<Section id="h1" title="Rooms" subtitle="With a view">',
  ' <Text id="h3">Breakfast is at 8.</Text>',
  '</Section>',
  '<Plan id="h2" name="Double" price="€90"/>',
];

const APPLIED = 'Applied. Revision 1.';
const edit = (operation: object): Example['calls'] => [{ operation, result: APPLIED }];
const set = (node: string, id: string, fields: object): Example['calls'] => edit({ op: 'set', node, id, ...fields });
const insert = (markup: string, place: object, outline: string): Example['calls'] => [
  { operation: { op: 'insert', markup, ...place }, result: `${APPLIED} New nodes, abridged:\n${outline}` },
];

const EXAMPLES: Example[] = [
  {
    page: [],
    request: 'Create a page for a yoga studio',
    calls: insert(
      '<Hero title="Find your calm" subtitle="Yoga every day"><Button>Try a class</Button></Hero>',
      {},
      '<Hero id="a1" title="Find your calm">\n <Button id="a2">Try a class</Button>\n</Hero>',
    ),
    reply: 'I built the page.',
  },
  {
    page: SHOP,
    request: 'Change the title to "Tulip House"',
    calls: set('Heading Rose Florist', 'k1', { text: 'Tulip House' }),
    reply: 'I changed the heading.',
  },
  {
    page: SURVEY,
    request: 'Rename City to Town',
    calls: set('Field City', 'f3', { label: 'Town' }),
    reply: 'I renamed the field.',
  },
  { page: SHOP, request: 'Hello!', reply: 'Hello! Tell me what to change on the page.' },
  {
    page: SHOP,
    request: 'Put a text "Since 1990" above the button',
    calls: insert('<Text>Since 1990</Text>', { before: 'k3' }, '<Text id="a1">Since 1990</Text>'),
    reply: 'I added the text.',
  },
  {
    page: HOTEL,
    request: 'Drop the sentence about breakfast',
    calls: edit({ op: 'remove', id: 'h3' }),
    reply: 'I removed it.',
  },
  {
    page: SURVEY,
    request: 'Move the badge above the form',
    calls: edit({ op: 'move', id: 'f2', before: 'f1' }),
    reply: 'I moved the badge.',
  },
  {
    page: HOTEL,
    request: 'A double is €95 from now on',
    calls: set('Plan Double', 'h2', { price: '€95' }),
    reply: 'I changed the price.',
  },
  { page: SHOP, request: 'When do we deliver?', reply: 'The page says that you deliver on Sundays.' },
  {
    page: SURVEY,
    request: 'Add a Street field below the city',
    calls: insert('<Field label="Street"/>', { after: 'f3' }, '<Field id="a1" label="Street"/>'),
    reply: 'I added the field.',
  },
  {
    page: SURVEY,
    request: 'Country must be required',
    calls: set('Field Country', 'f4', { required: true }),
    reply: 'I made it required.',
  },
  {
    page: SHOP,
    request: 'Move the heading below the text',
    calls: edit({ op: 'move', id: 'k1', after: 'k2' }),
    reply: 'I moved the heading.',
  },
  {
    page: SHOP,
    request: 'Add a heading "Contact" at the end',
    calls: insert('<Heading>Contact</Heading>', {}, '<Heading id="a1">Contact</Heading>'),
    reply: 'I added the heading.',
  },
  {
    page: SURVEY,
    request: 'Add a Notes field to the form',
    calls: insert('<Field label="Notes"/>', { parent: 'f1' }, '<Field id="a1" label="Notes"/>'),
    reply: 'I added the field.',
  },
  // Without this one, the model answers a refusal by saying that it made the edit.
  {
    page: HOTEL,
    request: 'Change the breakfast time to "Breakfast is at 9."',
    calls: [
      {
        operation: { op: 'set', node: 'Text Breakfast is at 8.', id: 'h1', text: 'Breakfast is at 9.' },
        result:
          'Refused: that id belongs to another node. Call again with the right id.\nRevision 0.\nIn h1 (Section "Rooms"):\n<Text id="h3">Breakfast is at 8.</Text>',
      },
      {
        operation: { op: 'set', node: 'Text Breakfast is at 8.', id: 'h3', text: 'Breakfast is at 9.' },
        result: APPLIED,
      },
    ],
    reply: 'I changed the text.',
  },
  {
    page: SHOP,
    request: 'Make the button say Shop now',
    calls: set('Button Buy flowers', 'k3', { text: 'Shop now' }),
    reply: 'I changed the button.',
  },
  { page: SURVEY, request: 'Hey, thank you!', reply: 'You are welcome.' },
];

/** Each example as the turn that it would have been, with the runtime's opening read. */
export function exampleTurns(): AgentMessage[] {
  return EXAMPLES.flatMap(({ page, request, calls = [], reply }, turn): AgentMessage[] => {
    const read = [`<result tool="${READ_TOOL}">`, 'Revision 0.', '<Page id="page">', ...page, '</Page>', '</result>'];
    return [
      { role: 'user', content: request },
      { role: 'user', note: true, content: read.join('\n') },
      ...calls.flatMap(({ operation, result }, attempt): AgentMessage[] => {
        const id = `example_${turn}_${attempt}`;
        const call = { id, name: EDIT_TOOL, arguments: JSON.stringify({ ops: [operation] }) };
        return [
          { role: 'assistant', content: '', toolCalls: [call] },
          { role: 'tool', toolCallId: id, name: EDIT_TOOL, content: result },
        ];
      }),
      { role: 'assistant', content: reply },
    ];
  });
}
