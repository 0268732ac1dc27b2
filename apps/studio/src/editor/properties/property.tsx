import { isCode, isRecord, type Prop, type PropType, printValue, readMarkup, withValueAt } from '@mortise/pages';
import { Braces, Minus, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from '../../controls/buttons.tsx';
import { spellOut, starterValue } from '../new-nodes.ts';
import { useEditorText } from '../phrases.ts';
import { ColorWell } from './color-well.tsx';
import { TextField } from './text-field.tsx';

/** A list of more items, such as a table's rows, is quicker to edit as code. */
const MOST_ITEMS = 24;

interface Editable {
  value: unknown;
  /** `undefined` deletes. Answers false if the value is refused. */
  onChange(value: unknown): boolean;
  onFault(message: string): void;
}

interface ControlProps extends Editable {
  label: string;
  prop: Prop;
}

/** A row for each of some props. `onChange` gets the name too. */
export function Properties({
  props,
  values,
  onChange,
  onFault,
}: {
  props: Readonly<Record<string, Prop>>;
  values: Record<string, unknown> | undefined;
  onChange(name: string, value: unknown): boolean;
  onFault: Editable['onFault'];
}): ReactNode {
  const phrases = useEditorText();
  return Object.entries(props).map(([name, prop]) => (
    <Property
      key={name}
      label={phrases.props[name] ?? spellOut(name)}
      {...{ prop, onFault }}
      value={values?.[name]}
      onChange={(value) => onChange(name, value)}
    />
  ));
}

/** The control that suits a prop's type, with a switch to write the value as code instead. */
function Property(props: ControlProps): ReactNode {
  const phrases = useEditorText();
  const { label, prop, value } = props;
  const [wantsCode, setWantsCode] = useState(false);
  const needsCode = !fitsControl(value, prop.type);
  const asCode = wantsCode || needsCode;
  return (
    <div className="property" data-wide={!asCode && typeof prop.type === 'object' && !('oneOf' in prop.type)}>
      <span className="truncated" title={prop.hint ?? label}>
        {label}
      </span>
      {asCode ? <CodeControl {...props} /> : <Control {...props} />}
      {!needsCode && (
        <IconButton
          className="property-code"
          icon={Braces}
          label={phrases.asCode(label)}
          aria-pressed={asCode}
          onClick={() => setWantsCode(!asCode)}
        />
      )}
    </div>
  );
}

function fitsControl(value: unknown, type: PropType): boolean {
  if (type === 'any' || type === 'function' || isCode(value)) return false;
  if (value === undefined || value === null) return true;
  if (typeof type === 'string' || 'oneOf' in type) return typeof value !== 'object';
  return 'fields' in type ? isRecord(value) : Array.isArray(value) && value.length <= MOST_ITEMS;
}

function Control(props: ControlProps): ReactNode {
  const { label, prop, value, onChange, onFault } = props;
  const { type } = prop;
  if (type === 'boolean') {
    const checked = Boolean(value ?? prop.default);
    const toggle = (): boolean => onChange(!checked);
    return <input type="checkbox" className="property-switch" aria-label={label} checked={checked} onChange={toggle} />;
  }
  if (typeof type === 'string') {
    const [text, placeholder] = [String(value ?? ''), String(prop.default ?? '')];
    // The edit turns "3" into a number where the prop wants one.
    const field = (
      <TextField {...{ label, placeholder }} value={text} onCommit={(typed) => onChange(typed || undefined)} />
    );
    if (!/colou?r/i.test(prop.hint ?? '')) return field;
    return (
      <div className="property-color">
        <ColorWell value={text} onChange={onChange} />
        {field}
      </div>
    );
  }
  if ('oneOf' in type) return <ChoiceControl {...props} choices={type.oneOf} />;
  if ('listOf' in type) return <ListControl {...props} itemType={type.listOf} />;
  return (
    <div className="property-group">
      <Properties
        props={type.fields}
        values={isRecord(value) ? value : {}}
        onChange={(name, inner) => onChange(withValueAt(value, [name], inner))}
        onFault={onFault}
      />
    </div>
  );
}

function ChoiceControl(props: ControlProps & { choices: readonly (string | number)[] }): ReactNode {
  const { label, value, choices, onChange } = props;
  return (
    <select
      className="property-input"
      aria-label={label}
      value={String(value ?? '')}
      onChange={(event) => onChange(choices[event.target.selectedIndex - 1])}
    >
      <option value="">{useEditorText().unset}</option>
      {choices.map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </select>
  );
}

function ListControl({ label, value, itemType, onChange, onFault }: ControlProps & { itemType: PropType }): ReactNode {
  const phrases = useEditorText();
  const items = Array.isArray(value) ? value : [];
  const put = (index: number, item: unknown): boolean =>
    onChange([...items.slice(0, index), ...(item === undefined ? [] : [item]), ...items.slice(index + 1)]);
  return (
    <div className="property-list">
      {items.map((item, index) => {
        const Item = fitsControl(item, itemType) ? Control : CodeControl;
        const name = `${label} ${index + 1}`;
        return (
          <div key={name}>
            <Item
              label={name}
              prop={{ type: itemType }}
              value={item}
              onChange={(next) => put(index, next)}
              onFault={onFault}
            />
            <IconButton icon={Minus} label={phrases.removeItem(name)} onClick={() => put(index, undefined)} />
          </div>
        );
      })}
      <button
        type="button"
        aria-label={phrases.addTo(label)}
        onClick={() => put(items.length, starterValue(itemType, phrases.item))}
      >
        <Plus />
        {phrases.add}
      </button>
    </div>
  );
}

/** Takes what markup takes between braces. */
function CodeControl({ label, value, onChange, onFault }: ControlProps): ReactNode {
  function commit(code: string): boolean {
    if (!code.trim()) return onChange(undefined);
    const { nodes, faults } = readMarkup(`<a value={${code}}/>`);
    if (faults.length === 0) return onChange(nodes[0]?.props?.value);
    onFault(faults.join('\n'));
    return false;
  }
  return (
    <TextField
      isCode
      label={label}
      placeholder="{ }"
      value={value === undefined ? '' : printValue(value)}
      onCommit={commit}
    />
  );
}
