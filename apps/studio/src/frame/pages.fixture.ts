let count = 0;

/** `id`, `loop`, `loopArgs` and `condition` go on the node, and the rest in its props. */
export function node(componentName, { id = `n${++count}`, loop, loopArgs, condition, ...props } = {}, ...children) {
  return { componentName, id, loop, loopArgs, condition, props, children };
}

export const pageOf = (children, fields = {}) => ({ componentName: 'Page', id: 'page', children, ...fields });
export const expression = (value) => ({ type: 'JSExpression', value });
export const code = (value) => ({ type: 'JSFunction', value });

const links = (...labels) => labels.map((label) => ({ label, href: `#${label.toLowerCase()}` }));

export const landing = pageOf([
  node(
    'Navbar',
    { brand: 'Tidewater', icon: 'layers', links: links('Features', 'Customers', 'Questions') },
    node('Button', { variant: 'ghost' }, 'Sign in'),
    node('Button', {}, 'Start free'),
  ),
  node(
    'Hero',
    {
      badge: 'New: shared forecasts',
      title: 'Know where every dollar is going',
      subtitle: 'Connect your accounts and get a cash forecast that the whole team can trust, updated every morning.',
    },
    node('Button', {}, 'Start free'),
    node('Button', { variant: 'secondary', href: '#features' }, 'See how it works'),
    node('Image', { alt: 'The forecast dashboard' }),
  ),
  node(
    'Section',
    {
      anchor: 'features',
      title: 'Close the books without the chase',
      subtitle: 'Everything a small finance team needs, in one place.',
    },
    node(
      'Grid',
      {},
      node(
        'Feature',
        { icon: 'zap', title: 'Live balances' },
        'Every account and currency on one screen, minutes after money moves.',
      ),
      node('Feature', { icon: 'chart', title: 'Forecasts' }, 'Thirteen weeks ahead, built from your real invoices.'),
      node(
        'Feature',
        { icon: 'shield', title: 'Approvals' },
        'Set a limit once. The right person is asked at the right time.',
      ),
    ),
  ),
  node(
    'Section',
    { tone: 'muted', title: 'Trusted at month end' },
    node(
      'Grid',
      { columns: 2 },
      node(
        'Quote',
        { author: 'Finance lead', role: 'A design studio' },
        'We closed in two days where it used to take nine, and nobody opened a spreadsheet.',
      ),
      node('Quote', { author: 'Owner', role: 'A bakery' }, 'I finally know what next month looks like.'),
    ),
  ),
  node(
    'Section',
    { title: 'Questions' },
    node('Faq', { question: 'Can I cancel at any time?' }, 'Yes. Your data stays available to export.'),
    node('Faq', { question: 'Which banks do you support?' }, 'Any bank that can export a statement.'),
  ),
  node(
    'Section',
    { tone: 'accent', title: 'Start your first forecast today', subtitle: 'Free for 30 days. No card needed.' },
    node('Button', {}, 'Create an account'),
  ),
  node(
    'Footer',
    { brand: 'Tidewater', links: links('Privacy', 'Terms', 'Status') },
    '© Tidewater. All rights reserved.',
  ),
]);

const plan = (props, label) => node('Plan', props, node('Button', { href: '#contact' }, label));

export const pricing = pageOf([
  node(
    'Navbar',
    { brand: '云帆', icon: 'cloud', links: links('产品', '价格', '文档') },
    node('Button', {}, '免费试用'),
  ),
  node('Hero', { title: '简单透明的价格', subtitle: '按团队规模选择方案，随时升级或取消。' }),
  node(
    'Section',
    {},
    node(
      'Grid',
      { columns: 3 },
      plan(
        {
          name: '入门版',
          price: '¥0',
          period: '/月',
          description: '适合个人项目',
          features: ['3 个项目', '1 GB 存储', '社区支持'],
        },
        '免费开始',
      ),
      plan(
        {
          name: '专业版',
          price: '¥99',
          period: '/月',
          featured: true,
          badge: '最受欢迎',
          description: '适合需要协作、权限与版本历史的成长型团队',
          features: ['项目数量不限', '100 GB 存储', '自定义域名', '优先支持'],
        },
        '立即升级',
      ),
      plan(
        {
          name: '企业版',
          price: '¥499',
          period: '/月',
          description: '适合大型组织',
          features: ['单点登录', '审计日志', '专属客户经理'],
        },
        '联系销售',
      ),
    ),
  ),
  node(
    'Section',
    { anchor: 'contact', tone: 'muted', title: '联系我们', subtitle: '我们会在一个工作日内回复。' },
    node(
      'Form',
      {},
      node('Field', { label: '姓名', name: 'name', required: true, half: true }),
      node('Field', {
        label: '邮箱',
        name: 'email',
        type: 'email',
        required: true,
        half: true,
        placeholder: 'name@example.com',
      }),
      node('Field', { label: '方案', name: 'plan', type: 'select', options: ['入门版', '专业版', '企业版'] }),
      node('Field', { label: '留言', name: 'message', type: 'textarea' }),
    ),
  ),
  node('Footer', { brand: '云帆', links: links('隐私', '条款') }, '© 云帆 保留所有权利'),
]);

const buttons = () => ['primary', 'secondary', 'ghost'].map((variant) => node('Button', { variant }, variant));

/** Bare nodes under the page, and compositions that are valid but that nobody designed for. */
export const oddities = pageOf([
  node('Heading', { level: 1 }, 'A page with no sections'),
  node(
    'Text',
    { muted: true },
    'Bare nodes keep their margins, and a long address wraps: https://example.com/a/very/long/path/that/never/seems/to/end',
  ),
  ...buttons(),
  node('Heading', {}, 'Badges and lists'),
  ...['accent', 'neutral', 'success', 'warning', 'danger'].map((tone) => node('Badge', { tone }, tone)),
  node(
    'Grid',
    {},
    ...['bullet', 'number', 'check', 'check'].map((marker) =>
      node(
        'Card',
        { title: marker, subtitle: 'A list in a card' },
        node('List', { marker, items: ['First', 'Second'] }),
      ),
    ),
  ),
  node(
    'Form',
    {},
    ...['text', 'number', 'date', 'time'].map((type) => node('Field', { type, label: type, half: true })),
    node('Field', { type: 'radio', label: 'Size', options: ['Small', 'Medium', 'Large'], value: 'Medium' }),
    node('Field', { type: 'checkbox', label: 'I agree to the terms', required: true }),
  ),
  node(
    'Section',
    { tone: 'dark', align: 'left', title: 'On a dark band' },
    node(
      'Grid',
      { columns: 2 },
      node(
        'Stack',
        {},
        node('Badge', {}, 'New'),
        node('Heading', { level: 3 }, 'Beside a picture'),
        node('Text', { muted: true }, 'Some words about it.'),
        node('Stack', { row: true }, ...buttons()),
      ),
      node('Image', { alt: 'A picture' }),
    ),
  ),
  node(
    'Section',
    { tone: 'accent', title: 'On the accent' },
    node('Stack', { row: true }, node('Badge', {}, 'New'), ...buttons()),
    node(
      'Grid',
      {},
      node(
        'Card',
        { title: 'A form in a card' },
        node('Form', {}, node('Field', { label: 'Email' }), node('Button', {}, 'Join')),
      ),
      node('Plan', { name: 'Solo', price: 'Custom' }, node('Button', {}, 'Ask')),
    ),
  ),
  node(
    'Section',
    { title: 'Two plans' },
    node(
      'Grid',
      {},
      plan({ name: 'Free', price: '$0', features: ['One seat'] }, 'Start'),
      plan(
        { name: 'Team', price: '$29', period: '/month', badge: 'Popular', features: ['Ten seats', 'Support'] },
        'Start',
      ),
    ),
  ),
  node(
    'Card',
    {},
    node('Section', { title: 'A section in a card', tone: 'muted' }, node('Text', {}, 'It stays inside.')),
    node('Stack', { row: true }, node('Field', { label: 'Search' }), node('Button', {}, 'Go')),
  ),
  node('TinyGrid', {}, node('Text', {}, 'Inside an unknown component')),
  node('Text', {}, expression('state.user.name')),
]);
