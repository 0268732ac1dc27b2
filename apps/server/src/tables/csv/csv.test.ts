import { readCell, withoutBlanks } from '@mortise/pages';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readCsv } from './read-csv.ts';
import { writeCsv } from './write-csv.ts';

const CLEAN = 'Name,Amount,Signed,Zip\n"Lee, Ann",1234.5,2026-01-25,01234\n张伟,-20,2026-02-03,20500\n';

it('infers types, and keeps as text what a number would damage', () => {
  const { fields, rows } = readCsv(
    'id,First name,Paid,Card,Mail,Price\n1,Ann,yes,4111111111111111111,a@example.com,€5.50\n0,"B\nC",No,1,,€7',
  );
  expect(fields.map(({ name, type, currency = '' }) => `${name} ${type} ${currency}`.trim())).toEqual([
    'id_2 number',
    'first_name textarea',
    'paid checkbox',
    'card text',
    'mail email',
    'price number EUR',
  ]);
  expect(rows[0]).toMatchObject({ paid: true, card: '4111111111111111111', price: 5.5 });
  expect(readCsv(CLEAN).rows[0]).toEqual({ name: 'Lee, Ann', amount: 1234.5, signed: '2026-01-25', zip: '01234' });
});

it.each(
  Object.entries({
    'a German Excel':
      '\uFEFFsep=;\r\nName;Amount;Signed;Zip\r\nLee, Ann;1.234,50;25.01.2026;01234\r\n张伟;２０-;03.02.2026;20500\r\n;;;\r\n',
    'an American report':
      'Customers,,,,\n\nName,Amount,Signed,Zip,\n"Lee, Ann","1,234.50",1/25/2026,01234,\n张伟,(20),2/3/2026,20500,\nTotal,"1,214.50",,,\n',
    'tabs and an old Mac':
      'Name\tAmount\tSigned\tZip\rLee, Ann\t 1234.5 \t25 Jan 2026\t01234\r张伟\t−20\t2026年2月3日\t20500',
  }),
)('reads a file from %s as the clean one', (_, file) => expect(readCsv(file).rows).toEqual(readCsv(CLEAN).rows));

it.each([
  ['a,b\n1,2\n"3,4\n5,6', 'In line 3, a quotation mark'],
  ['a,b\n"x\ny",2\nLee, Ann,3', 'In line 4, column 3 has a value, but no heading'],
  ['a,b\nx,1/2/2026', 'In line 2, b "1/2/2026" can be read as more than one date'],
  ['a,b\nx,1/25/26', 'Choose the date order'],
  ['a;b\nx;1.234', 'In line 2, b "1.234" may be thousands or a decimal'],
  ['a,b\nx,\uFFFD\uFFFD', 'In line 2, this is not UTF-8'],
  ['a,A\n1,2', 'Two fields are called "a"'],
  [' \n,,\n', 'The file is empty'],
])('refuses %j', (file, message) => expect(() => readCsv(file)).toThrow(message));

it.each([
  [',a\n0,x\n1,y', { row: 1, a: 'y' }],
  ['a,b\nx,+14155550100\ny,+33 123 456 789', { a: 'y', b: '+33 123 456 789' }],
  ['a,b\n$(40.00),15-Jan-27\n $- ,1-Feb-99', { a: 0, b: '1999-02-01' }],
  ['a,b\nx,\n27" monitor,checked', { a: '27" monitor', b: true }],
])('reads the last row of %j', (file, row) => expect(readCsv(file).rows.at(-1)).toEqual(row));

it('warns of a number that the spreadsheet rounded', () =>
  expect(readCsv('a,b\nx,1.38001E+10').notes).toEqual([expect.stringContaining('dropped digits')]));

it('takes a notation for what is ambiguous, and a table to match', () => {
  expect(readCsv('a;b\n1.234;1/2/26', undefined, { dates: 'day-first', decimal: 'comma' }).rows).toEqual([
    { a: 1234, b: '2026-02-01' },
  ]);
  const table = {
    name: 'people',
    fields: [
      { name: 'name', label: 'Full name', type: 'text' },
      { name: 'age', type: 'number' },
    ],
  };
  expect(readCsv('AGE,full name\n3,12', table).rows).toEqual([{ name: '12', age: 3 }]);
  expect(() => readCsv('name,age\nAnn,3\nBo,old', table)).toThrow('Line 3: age must be a number, not "old".');
  expect(() => readCsv('name,ages\nAnn,3', table)).toThrow('no field "ages". Did you mean age?');
});

it('exports no formula, and imports what it exported', () => {
  const fields = [
    { name: 'a', label: '=A1', type: 'text' },
    { name: 'b', type: 'textarea' },
    { name: 'n', type: 'number' },
    { name: 'on', type: 'checkbox' },
  ];
  const pieces = fc.constantFrom(...`=+-@＝'",;|\t\r\n 张1a`, 'Total', 'sep=', '1/2/2026', 'b');
  const text = fc.string({ unit: pieces, maxLength: 4 });
  const values = fc.tuple(text, text, fc.option(fc.double({ noNaN: true, noDefaultInfinity: true })), fc.boolean());
  fc.assert(
    fc.property(fc.array(values, { maxLength: 4 }), fc.integer({ min: 1, max: 4 }), (given, width) => {
      const some = fields.slice(0, width);
      const rows = given
        .map((row) =>
          withoutBlanks(Object.fromEntries(some.map((field, at) => [field.name, readCell(field, row[at]).cell]))),
        )
        .filter((cells) => Object.keys(cells).length > 0);
      const file = writeCsv(
        some,
        rows.map((cells, id) => ({ id, createdAt: '', cells })),
      );
      for (const [a, b = ''] of parse(file, { bom: true, relax_column_count: true }))
        expect([a, b].filter((cell) => /^\s*[=+\-@＝]/.test(cell))).toEqual([]);
      expect(readCsv(file, { name: 't', fields: some }).rows.map(withoutBlanks)).toEqual(rows);
    }),
    { seed: 5, numRuns: 1500 },
  );
});
