import type { NodeType } from '../definition/node-type.ts';

export const pageEvent: NodeType<{ page: string; event: string; component?: string }, unknown> = {
  type: 'page_event',
  title: 'Page event',
  description: 'Starts when something happens on a page, such as a form being submitted.',
  group: 'trigger',
  settings: {
    page: { type: 'text', required: true, names: 'page' },
    event: { type: 'text', default: 'submit', fixed: true },
    component: { type: 'text', fixed: true, hint: 'its id, if the page has several with this event' },
  },
  output: "the event's data, such as a form's values",
  run: (_settings, { input }) => input,
};
