import { messageOf } from '@mortise/agent';
import { isRecord, toList } from '@mortise/agent/documents';
import type { ResourceList } from '@mortise/server/workflows';
import type { Setting } from '@mortise/workflows';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../controls/buttons.tsx';
import { TextField } from '../../editor/properties/text-field.tsx';
import { useWorkflowText } from '../text/use-text.ts';
import { readValue, showValue } from './values.ts';

export interface SettingProps {
  label: string;
  setting: Setting;
  value: unknown;
  resources?: ResourceList;
  /** Those of the table that the node names. */
  fields?: string[];
  /** `null` unsets it. Answers false if it is refused. */
  onChange(value: unknown): Promise<boolean>;
  onFault(message: string): void;
}

/** The control that a setting's definition calls for. */
export function SettingControl(props: SettingProps): ReactNode {
  const { setting, value, resources } = props;
  const { type, names, options, required, fixed } = setting;
  const choices = names ? (resources?.[names] ?? []) : options;
  const isExpression = typeof value === 'string' && value.includes('{{');
  if (choices && type === 'texts') return <Several {...props} choices={choices} />;
  if (choices && !isExpression) return <OneOf {...props} choices={choices} />;
  if (type === 'boolean' && !required && !isExpression) return <OneOf {...props} choices={[true, false]} />;
  const hasPairs = type === 'cells' || type === 'headers' || (type === 'object' && !fixed);
  return hasPairs && !isExpression ? <Pairs {...props} /> : <Typed {...props} />;
}

function Typed({ label, setting, value, onChange, onFault }: SettingProps): ReactNode {
  const text = useWorkflowText();
  const { type } = setting;
  const shown = showValue(value, type);
  function commit(typed: string): boolean | Promise<boolean> {
    try {
      return onChange(readValue(typed, type));
    } catch (error) {
      onFault(text.settings.notJson(label, messageOf(error)));
      return false;
    }
  }
  return (
    <TextField
      className="field"
      label={label}
      value={shown}
      placeholder={showValue(setting.default, type)}
      isCode={type !== 'text'}
      hasLines={type === 'code' || type === 'texts' || shown.includes('\n')}
      onCommit={commit}
    />
  );
}

function OneOf(props: SettingProps & { choices: readonly (string | boolean)[] }): ReactNode {
  const { label, setting, value, onChange } = props;
  const text = useWorkflowText();
  const choices = [...new Set([...props.choices, ...toList(value)])];
  return (
    <select
      className="field"
      aria-label={label}
      value={String(value ?? '')}
      onChange={({ target }) => onChange(choices[target.selectedIndex - 1] ?? null)}
    >
      <option value="">
        {setting.default === undefined ? text.settings.unset : text.settings.byDefault(String(setting.default))}
      </option>
      {choices.map((choice) => (
        <option key={String(choice)}>{String(choice)}</option>
      ))}
    </select>
  );
}

function Several({ label, value, choices, onChange }: SettingProps & { choices: readonly string[] }): ReactNode {
  const text = useWorkflowText();
  const chosen = toList(value).map(String);
  const all = [...new Set([...choices, ...chosen])];
  return (
    <fieldset aria-label={label} className="several">
      {all.length === 0 && <small>{text.settings.nothingToChoose}</small>}
      {all.map((name) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={chosen.includes(name)}
            onChange={({ target }) =>
              onChange(target.checked ? [...chosen, name] : chosen.filter((other) => other !== name))
            }
          />
          <span className="truncated">{name}</span>
        </label>
      ))}
    </fieldset>
  );
}

/** Names and their values. The last row is blank, and naming it adds one. */
function Pairs(props: SettingProps): ReactNode {
  const { label, setting, value, fields = [], onChange, onFault } = props;
  const text = useWorkflowText();
  const pairs = Object.entries(isRecord(value) ? value : {});
  const store = (changed: [string, unknown][]): Promise<boolean> =>
    onChange(changed.length > 0 ? Object.fromEntries(changed) : null);

  function rename(index: number, name: string): boolean | Promise<boolean> {
    if (name === '') return index === pairs.length;
    if (!pairs.some(([other], at) => other === name && at !== index)) {
      const [, kept = ''] = pairs[index] ?? [];
      return store(pairs.toSpliced(index, 1, [name, kept]));
    }
    onFault(text.settings.nameTaken(name));
    return false;
  }

  const unused = setting.type === 'cells' ? fields.filter((field) => !pairs.some(([name]) => name === field)) : [];
  const rows: [string, unknown][] = [...pairs, ['', '']];
  return (
    <fieldset aria-label={label} className="pairs">
      {rows.map(([name, inner], index) => (
        <div key={index}>
          <TextField
            className="field"
            label={text.settings.pairName}
            placeholder={text.settings.addPair}
            value={name}
            onCommit={(typed) => rename(index, typed.trim())}
          />
          <Typed
            label={name || text.settings.pairValue}
            setting={{ type: setting.type === 'headers' ? 'url' : 'json' }}
            value={inner === '' ? undefined : inner}
            onChange={async (typed) => index < pairs.length && store(pairs.with(index, [name, typed ?? '']))}
            onFault={onFault}
          />
          {index < pairs.length && (
            <IconButton
              icon={X}
              label={text.settings.removePair(name)}
              onClick={() => store(pairs.toSpliced(index, 1))}
            />
          )}
        </div>
      ))}
      {unused.length > 0 && (
        <p className="unused-fields">
          {unused.map((name) => (
            <button
              type="button"
              key={name}
              aria-label={text.settings.addField(name)}
              onClick={() => rename(pairs.length, name)}
            >
              <Plus />
              {name}
            </button>
          ))}
        </p>
      )}
    </fieldset>
  );
}
