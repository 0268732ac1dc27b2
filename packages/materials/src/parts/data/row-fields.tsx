import { type Cells, findField, type TableField, type TableSchema, titleOf } from '@mortise/pages';
import type { ReactNode } from 'react';
import type { FormValues } from '../form-controls.ts';
import { LabelledInput } from '../labelled-input.tsx';
import { orFault } from '../or-fault.tsx';
import { labelOf } from './format.ts';

/** An input for each named field of a table. */
export function RowFields({ table, names, row }: { table: TableSchema; names: string[]; row?: Cells }): ReactNode {
  return orFault(() =>
    [...new Set(names)].map((name) => {
      const field = findField(table, name);
      return (
        <LabelledInput
          key={name}
          name={name}
          label={field.currency ? `${labelOf(field)} (${field.currency})` : labelOf(field)}
          type={field.type}
          options={field.options}
          required={field.required}
          half={names.length > 3 && ['number', 'date', 'select', 'tel'].includes(field.type)}
          value={row?.[name]}
        />
      );
    }),
  );
}

export function toCells(values: FormValues): Cells {
  const entries = Object.entries(values).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.join(', ') : value,
  ]);
  return Object.fromEntries(entries.map(([name, value]) => [name, value === '' ? null : value]));
}

/** A refusal of values has a sentence for each, which begins with the field's title. `rest` is about no such field. */
export function placeRefusal(message: string, fields: TableField[]): { refused: Map<string, string>; rest: string } {
  const refused = new Map<string, string>();
  const rest: string[] = [];
  // A full stop within the quoted value ends nothing.
  for (const sentence of message.match(/\S(?:"(?:\\.|[^"\\])*"|.)*?(?:\.(?= )|$)/gs) ?? []) {
    const field = fields.find((one) =>
      ['must', 'can', 'is'].some((verb) => sentence.startsWith(`${titleOf(one)} ${verb}`)),
    );
    if (field) refused.set(field.name, labelOf(field) + sentence.slice(titleOf(field).length));
    else rest.push(sentence);
  }
  return { refused, rest: rest.join(' ') };
}
