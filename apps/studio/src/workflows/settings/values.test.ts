import { expect, test } from 'vitest';
import { readValue, showValue } from './values.ts';

test.each([5, '5', true, 'true', '007', '12345678901234567890', '{{input.a}}', '[urgent] mail', ' a', '', { a: [1] }])(
  'a JSON setting of %j is the same after it is shown and read',
  (value) => expect(readValue(showValue(value, 'json'), 'json')).toEqual(value),
);

test('reads what each kind of setting calls for', () => {
  expect(readValue('5', 'text')).toBe('5');
  expect(readValue('1.50', 'number')).toBe(1.5);
  expect(readValue('red \r\n\n blue', 'texts')).toEqual(['red', 'blue']);
  expect(readValue(' ', 'json')).toBeNull();
  expect(() => readValue('{"a": }', 'json')).toThrow(SyntaxError);
});
