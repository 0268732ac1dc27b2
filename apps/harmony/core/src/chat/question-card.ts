import type { CardRenderData, Question } from '@mortise/agent';
import type { CardEvent } from '@mortise/agent/cards';
import { type Field, fieldsOf, readFields } from '@mortise/chat/presentation';
import { labels } from '../language.ts';

const cards = new WeakMap<Question, CardRenderData>();
const bound = (path: string): { path: string } => ({ path });

/** A question drawn as a card. A server's words go in the data, where nothing reads them as a template. */
export function questionCard(question: Question): CardRenderData {
  const card = cards.get(question) ?? { name: 'question', tool: '', format: 'a2ui', ...design(question) };
  cards.set(question, card);
  return card;
}

/** What a press on that card answers. */
export function answerFrom(question: Question, cardEvent: string): string {
  const { action, input = {} }: CardEvent = JSON.parse(cardEvent);
  if (action === 'decline') return '';
  if (action.startsWith('option ')) return question.options?.[Number(action.slice(7))] ?? '';
  if (!question.fields) return String(input['/answer']);
  const fields = fieldsOf(question.fields);
  const getAll = (name: string): string[] => {
    const entered = input[`/f${fields.findIndex((field) => field.name === name)}/value`];
    return entered === false ? [] : [entered ?? []].flat().map(String);
  };
  return JSON.stringify(readFields(fields, { getAll }));
}

function design({ options = [], fields: schema }: Question): Pick<CardRenderData, 'template' | 'data'> {
  const submit = { component: 'Button', child: labels.submit, action: 'submit', variant: 'primary' };
  if (!schema) {
    const choices = options.map((_, index) => ({
      component: 'Button',
      child: { component: 'Text', text: bound(`/options/${index}`) },
      action: `option ${index}`,
    }));
    const label = options.length > 0 ? labels.otherAnswer : labels.yourAnswer;
    const words = { component: 'TextField', label, value: bound('/answer'), required: true };
    return { template: { component: 'Column', children: [...choices, words, submit] }, data: { options } };
  }
  const fields = fieldsOf(schema);
  const buttons = [submit, { component: 'Button', child: labels.decline, action: 'decline' }];
  return {
    template: { component: 'Column', children: [...fields.map(control), { component: 'Row', children: buttons }] },
    data: Object.fromEntries(fields.map((field, index) => [`f${index}`, dataOf(field)])),
  };
}

function dataOf({ name, title = name, description, choices, default: value }: Field): object {
  return { label: description ? `${title}: ${description}` : title, choices, value };
}

function control({ type, format, choices, required }: Field, index: number): object {
  const shared = { label: bound(`/f${index}/label`), value: bound(`/f${index}/value`) };
  if (type === 'boolean') return { component: 'CheckBox', ...shared };
  if (choices) {
    const variant = type === 'array' ? 'multipleSelection' : 'mutuallyExclusive';
    return { component: 'ChoicePicker', ...shared, required, variant, options: bound(`/f${index}/choices`) };
  }
  if (format !== 'date' && format !== 'date-time') return { component: 'TextField', ...shared, required };
  return { component: 'DateTimeInput', ...shared, required, enableDate: true, enableTime: format === 'date-time' };
}
