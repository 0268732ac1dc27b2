import { expect, test } from 'vitest';
import { chatHistory } from './chat-history.ts';

const user = (content, more = {}) => ({ role: 'user', content, ...more });
const calling = (id, json) => ({ role: 'assistant', content: '', toolCalls: [{ id, name: 'edit', arguments: json }] });
const result = (toolCallId, content) => ({ role: 'tool', toolCallId, name: 'edit', content });
const call = (params, text) => ({ type: 'functionCall', name: 'edit', params, result: text, startsNewChunk: true });

test('puts the opening note above the request, and ends with an empty turn for the model', () => {
  expect(chatHistory('Be brief.', [user('Rename it'), user('<Page />', { note: true })])).toEqual([
    { type: 'system', text: 'Be brief.' },
    { type: 'user', text: '<Page />\n\nRename it' },
    { type: 'model', response: [] },
  ]);
});

test('keeps calls with their own results in one turn, even when ids repeat or arguments were cut short', () => {
  const messages = [
    user('Go'),
    calling('1', '{"to": "Ne'),
    result('1', 'Cut short'),
    calling('1', '{}'),
    result('1', 'Done'),
  ];
  expect(chatHistory('', messages)).toEqual([
    { type: 'user', text: 'Go' },
    { type: 'model', response: [call('{"to": "Ne', 'Cut short'), call({}, 'Done')] },
  ]);
});

test('a note after a result is a turn of its own', () => {
  const history = chatHistory('', [user('Go'), calling('1', '{}'), result('1', 'Done'), user('Next', { note: true })]);
  expect(history.slice(2)).toEqual([
    { type: 'user', text: 'Next' },
    { type: 'model', response: [] },
  ]);
});

test('refuses images instead of dropping them', () => {
  expect(() => chatHistory('', [user('Like this', { images: ['data:image/png;base64,'] })])).toThrow('only text');
});
