// biome-ignore-all lint/suspicious/noTemplateCurlyInString: `${…}` is A2UI's own syntax
export const cardOf = (children, data = {}) => ({
  name: 'test',
  tool: 'tool',
  format: 'a2ui',
  template: { component: 'Card', child: { component: 'Column', children } },
  data,
});

const sales = ['Jan', 'Feb', 'Mar', 'Apr', 'May'].map((month, n) => ({ month, Web: 40 + n * n * 7, Shop: 90 - n * 9 }));
const chart = (variant, columns) => ({ component: 'Chart', title: 'Sales', variant, columns, rows: '${/sales}' });

export const form = cardOf(
  [
    '### 预订 Book a table',
    { component: 'TextField', label: 'Name', value: '${/name}', required: true },
    {
      component: 'TextField',
      label: 'Email',
      value: '${/email}',
      placeholder: 'you@example.com',
      checks: [{ condition: '${email(value: /email)}', message: 'Use an email address.' }],
    },
    { component: 'DateTimeInput', label: 'When', value: '${/when}', enableDate: true, enableTime: true },
    { component: 'Slider', label: 'Guests', value: '${/guests}', min: 1, max: 8 },
    {
      component: 'ChoicePicker',
      label: 'Area',
      options: ['Inside', 'Terrace'],
      value: '${/area}',
      displayStyle: 'chips',
    },
    {
      component: 'ChoicePicker',
      label: 'Diet',
      options: ['Vegan', 'Halal', 'No nuts'],
      value: '${/diet}',
      variant: 'multipleSelection',
      filterable: true,
    },
    { component: 'CheckBox', label: 'Remind me', value: '${/remind}' },
    'For ${/name}',
    {
      component: 'Row',
      children: [
        { component: 'Button', child: 'Book', action: 'book', variant: 'primary' },
        { component: 'Button', child: 'Cancel', action: 'cancel' },
      ],
    },
  ],
  { guests: 2, area: ['Inside'], when: '2027-03-01T11:00:00Z' },
);

/** What the specification's examples leave out. */
export const showcase = [
  form,
  cardOf([chart('bar'), { component: 'Table', rows: '${/sales}' }], { sales }),
  cardOf([chart('line'), chart('pie', ['month', 'Web'])], { sales }),
  cardOf([
    { component: 'Video', url: 'https://example.com/a.mp4', posterUrl: 'https://example.com/a.png' },
    { component: 'AudioPlayer', url: 'https://example.com/a.mp3', description: 'Episode 4' },
    { component: 'List', listStyle: 'ordered', children: ['Wash', 'Dry'] },
    { component: 'Table', title: 'Returns', columns: ['Order', 'Reason'], rows: [] },
  ]),
];
