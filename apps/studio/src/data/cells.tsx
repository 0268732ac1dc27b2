import { type Cell, type FieldType, type TableField, titleOf } from '@mortise/pages';
import {
  AtSign,
  Calendar,
  Check,
  CircleChevronDown,
  Hash,
  Link,
  type LucideIcon,
  Phone,
  SquareCheck,
  TextAlignStart,
  Type,
} from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useText } from '../preferences/preferences.ts';

const ICONS: Record<FieldType, LucideIcon> = {
  text: Type,
  textarea: TextAlignStart,
  number: Hash,
  checkbox: SquareCheck,
  date: Calendar,
  select: CircleChevronDown,
  email: AtSign,
  url: Link,
  tel: Phone,
};
const INPUT_MODES = { number: 'decimal', email: 'email', url: 'url', tel: 'tel' } as const;
const HUES = [255, 150, 70, 20, 305, 200];

export function FieldTitle({ field }: { field: TableField }): ReactNode {
  const Icon = ICONS[field.type];
  return (
    <>
      <Icon />
      <span className="truncated">{titleOf(field)}</span>
    </>
  );
}

export function CellView({ field, cell }: { field: TableField; cell: Cell | undefined }): ReactNode {
  const { locale } = useText().chatLabels;
  if (field.type === 'checkbox') {
    return (
      <span className="tick" role="img" aria-label={String(cell === true)}>
        {cell === true && <Check />}
      </span>
    );
  }
  if (typeof cell === 'number' && field.currency) {
    return cell.toLocaleString(locale, {
      style: 'currency',
      currency: field.currency,
      currencyDisplay: 'narrowSymbol',
      maximumFractionDigits: 10,
    });
  }
  if (!field.options || typeof cell !== 'string') return cell;
  const hue = HUES[field.options.indexOf(cell) % HUES.length];
  return (
    <span className="option" style={{ background: `oklch(0.7 0.14 ${hue} / 0.2)` }}>
      {cell}
    </span>
  );
}

type Control = HTMLInputElement & HTMLSelectElement & HTMLTextAreaElement;

/** The control that suits a field. It holds text, which `readCell` then reads. */
export function CellInput({
  field,
  ...rest
}: { field: TableField } & Pick<ComponentProps<'input'>, 'id' | 'defaultValue' | 'required'> & {
    ref?(control: Control | null): void;
  }): ReactNode {
  const props = {
    className: 'field',
    name: field.name,
    'aria-label': titleOf(field),
    autoComplete: 'off',
    ...rest,
    ref: rest.ref as never,
  };
  switch (field.type) {
    case 'checkbox':
      return <input {...props} className={undefined} type="checkbox" value="true" />;
    case 'textarea':
      return <textarea {...props} rows={3} />;
    case 'select':
      return (
        <select {...props}>
          <option value="" />
          {field.options?.map((option) => (
            <option key={option} value={option}>
              {option}
            </option>
          ))}
        </select>
      );
    case 'date':
      return <input {...props} type="date" max="9999-12-31" />;
    default:
      return <input {...props} inputMode={field.type === 'text' ? undefined : INPUT_MODES[field.type]} />;
  }
}
