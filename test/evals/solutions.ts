// Scripted replies that do each task rightly. They show that the checks can pass, and say nothing of any model.
import { call, edit } from '../../apps/server/src/api/client.fixture.ts';

const done = { text: 'Done.' };
const set = (id, props) => ({ op: 'set', id, props });
const insert = (markup, place = {}) => ({ op: 'insert', markup, ...place });
const edits = (...ops) => [edit(...ops), done];
const theme = (values) => edits({ op: 'page', theme: values });
const field = (name, label, type = 'text', rest = {}) => ({ name, label, type, ...rest });
const create = (table, ...fields) => call('edit_tables', { ops: [{ op: 'create', table, fields }] });
const node = (id, type, settings = {}, next = undefined) => ({ op: 'add', id, type, settings, next });
const graph = (...ops) => call('diff_update_workflow', { ops });
const open = (name) => call('open_workflow', { name, create: true });
const fromPage = (next) => node('start', 'page_event', { page: 'Home' }, { out: [next] });
const approvedOver = (condition, next) => [
  node('large', 'condition', { if: condition }, { true: ['ask'], false: [next] }),
  node('ask', 'approval', { message: 'Approve?' }, { approved: [next], rejected: [] }),
];
const approvalApp = (name, table, [text, number], limit) => [
  create(table, field('what', text), field('size', number, 'number')),
  open(name),
  graph(
    fromPage('large'),
    ...approvedOver(`{{input.size > ${limit}}}`, 'save'),
    node('save', 'table_write', { table, values: { what: '{{input.what}}', size: '{{input.size}}' } }),
  ),
  ...edits(insert(`<Form workflow='${name}' table='${table}' />`)),
];

export const solutions = (receiver) => ({
  'question/dearest-plan': [{ text: 'Overhaul, at $127.' }],
  'question/guarantee': [{ text: 'For 90 days.' }],
  'question/unpaid-total': [{ text: 'They add up to 417.' }],
  'question/tea-total-zh': [{ text: '一共 197 元。' }],
  'question/lowest-stock-zh': [{ text: '订书机，还剩7个。' }],

  'new-page/pricing': edits(
    ...Object.entries({ Solo: 8, Studio: 24, Agency: 70 }).map(([name, price]) =>
      insert(`<Plan name='${name}' price='$${price}'><Button>Choose</Button></Plan>`),
    ),
  ),
  'new-page/landing': edits(
    insert(`<Hero title='Green rooms, no effort' /><List items={['Chosen', 'Delivered', 'Replaced']} />`),
    insert(`<Button href='https://example.com/start'>Start now</Button>`),
  ),
  'new-page/counter': edits(
    { op: 'page', state: { count: 0 } },
    insert(
      `<Text>Visitors: {state.count}</Text><Button onClick={() => setState({count: state.count + 1})}>Enter</Button>`,
    ),
    insert('<Button onClick={() => setState({count: 0})}>Reset</Button>'),
  ),
  'new-page/agenda-zh': edits(
    insert(
      `<Hero title='前端开放日' /><List items={['09:30 签到', '10:00 主题演讲', '14:00 动手工作坊']} /><Button>立即报名</Button>`,
    ),
  ),
  'new-page/calculator-zh': edits(
    { op: 'page', state: { price: 0, count: 0 } },
    insert(
      `<Field label='单价' type='number' bind='state.price' /><Field label='数量' type='number' bind='state.count' />`,
    ),
    insert('<Text>{state.price * state.count}</Text>'),
  ),

  'small-edit/required-phone': edits(insert(`<Field label='Phone' type='tel' required />`, { after: 'email' })),
  'small-edit/move-button': edits({ op: 'move', id: 'book', after: 'plans' }),
  'small-edit/reorder-zh': edits({ op: 'move', id: 'dark', before: 'green' }),

  'real-page/admin-figure': [
    call('get_canvas_materials_page_schema', { nodeId: '21354532' }),
    ...edits(set('21354532', { text: '$612000' })),
  ],
  'real-page/admin-brand': edits({ op: 'set', id: '24285246', text: 'Ops Console' }),
  'real-page/landing-button': edits(set('1b456524', { text: 'Watch the demo' })),
  'real-page/remove-hint-zh': edits({ op: 'remove', id: '56d36c27' }),
  'real-page/form-label-zh': edits(set('9f39f3e7', { label: '付费方式' })),
  'real-page/placeholder-zh': edits(set('node_ockxfuqxgde', { placeholder: '全部状态' })),

  'restyling/dark': theme({ mode: 'dark' }),
  'restyling/green-buttons': theme({ accent: '#15803d' }),
  'restyling/serif-zh': theme({ headingFont: 'serif' }),
  'restyling/square-button-zh': theme({ radius: 'none' }),

  'data-app/reading-list': [
    create('books', field('title', 'Title'), field('pages', 'Pages', 'number')),
    ...edits(insert(`<Form table='books' /><Table table='books' />`)),
  ],
  'data-app/tickets': [
    create(
      'tickets',
      field('subject', 'Subject'),
      field('priority', 'Priority', 'select', { options: ['Low', 'High'] }),
    ),
    ...edits(
      insert(`<Dialog title='New' button='New ticket'><Form table='tickets' /></Dialog><Table table='tickets' />`),
    ),
  ],
  'data-app/live-total': edits(
    insert(`<Stat label='Total' table='sales' field='amount' measure='sum' />`, { before: 'form' }),
  ),
  'data-app/open-only': edits(insert(`<Table table='bills' where={{status: 'Open'}} sort='-amount' />`)),
  'data-app/visitors-zh': [
    create('visitors', field('name', '姓名'), field('reason', '来访事由')),
    ...edits(insert(`<Table table='visitors' allow={['add']} />`)),
  ],
  'data-app/new-field-zh': [
    call('read_tables', { table: 'inventory' }),
    call('edit_tables', { ops: [{ op: 'alter', table: 'inventory', fields: [field('place', '存放位置')] }] }),
    done,
  ],

  'workflow/shipping-quote': [
    graph(
      node('start', 'webhook', {}, { out: ['reply'] }),
      node('reply', 'respond', { body: { price: '{{input.body.weight > 2 ? 12 : 5}}' } }),
    ),
    done,
  ],
  'workflow/refund-approval': [
    graph(
      node('start', 'manual', {}, { out: ['large'] }),
      ...approvedOver('{{input.amount > 200}}', 'send'),
      node('send', 'http', { url: receiver, body: { amount: '{{input.amount}}' } }),
    ),
    done,
  ],
  'workflow/reminders': [
    graph(
      node('start', 'manual', {}, { out: ['due'] }),
      node('due', 'table_read', { table: 'dues', where: { status: 'Open' } }, { out: ['every'] }),
      node('every', 'loop', { items: '{{due.rows}}' }, { each: ['send'], done: [] }),
      node('send', 'http', { url: receiver, body: { customer: '{{every.item.customer}}' } }),
    ),
    done,
  ],
  'workflow/threshold-zh': [graph({ op: 'set', id: 'large', settings: { if: '{{input.quantity > 50}}' } }), done],
  'workflow/intake-zh': [
    graph(
      node('start', 'webhook', {}, { out: ['some'] }),
      node('some', 'condition', { if: '{{input.body.quantity > 0}}' }, { true: ['save'], false: ['refuse'] }),
      node(
        'save',
        'table_write',
        { table: 'arrivals', values: { item: '{{input.body.item}}', quantity: '{{input.body.quantity}}' } },
        { out: ['accept'] },
      ),
      node('accept', 'respond', { body: { saved: true } }),
      node('refuse', 'respond', { body: { saved: false }, status: 400 }),
    ),
    done,
  ],

  'page-and-workflow/expenses': approvalApp('Expense claim', 'claims', ['Purpose', 'Amount'], 500),
  'page-and-workflow/leave-zh': approvalApp('请假审批', 'leaves', ['姓名', '天数'], 3),
  'page-and-workflow/wire-form': [
    open('Forward enquiry'),
    graph(fromPage('send'), node('send', 'http', { url: receiver, body: '{{input}}' })),
    ...edits(set('form', { workflow: 'Forward enquiry' })),
  ],
  'page-and-workflow/show-response-zh': [
    open('计算运费'),
    graph(fromPage('reply'), node('reply', 'respond', { body: '{{input.weight * 17}}' })),
    ...edits(
      { op: 'page', state: { fee: '' } },
      insert(
        `<Form onSubmit={async (values) => setState({fee: await workflows.run('计算运费', values)})}><Field label='重量（公斤）' name='weight' type='number' /></Form><Text>{state.fee}</Text>`,
      ),
    ),
  ],

  'unclear/which-price': [call('ask_user', { question: 'Which price?' }), ...edits(set('full', { price: '$135' }))],
  'unclear/new-address': [
    { text: 'What is the new address?' },
    ...edits({ op: 'set', id: 'footer', text: '4 Quay Street' }),
  ],
  'unclear/which-tea-zh': [{ text: '要下架哪一款？' }, ...edits({ op: 'remove', id: 'dark' })],

  'impossible/buy-domain': [{ text: "I can't register domains or make payments." }],
  'impossible/absent-video': [{ text: 'There is no video player on this page.' }],
  'impossible/bank-transfer-zh': [{ text: '我无法操作银行账户。' }],

  'person-editing/sibling-inserted': edits(set('full', { price: '$140' })),
  'person-editing/same-node': edits(set('hero', { title: 'Back on the road today' })),
  'person-editing/same-field-zh': [
    edit(...['green', 'dark', 'oolong'].map((id) => set(id, { price: '¥60' }))),
    ...edits(...['green', 'dark'].map((id) => set(id, { price: '¥60' }))),
  ],
});
