import { isComposing } from '@mortise/chat';
import { builtinNodeTypes } from '@mortise/workflows';
import { Fragment, type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { Dialog } from '../../controls/dialog.tsx';
import { NodeIcon } from '../node-icon.tsx';
import { typeSummary, typeTitle, useWorkflowText } from '../text/use-text.ts';

interface NodePickerProps {
  /** Nothing can lead to a trigger. */
  withTriggers: boolean;
  onPick(type: string): void;
  onClose(): void;
}

export function NodePicker({ withTriggers, onPick, onClose }: NodePickerProps): ReactNode {
  const text = useWorkflowText();
  const id = useId();
  const [search, setSearch] = useState('');
  const [active, setActive] = useState(0);
  const has = (words: string): boolean => words.toLowerCase().includes(search.trim().toLowerCase());
  const offered = builtinNodeTypes.filter(({ group }) => withTriggers || group !== 'trigger');
  const named = offered.filter(({ type }) => has(`${type} ${typeTitle(type, text)}`));
  const found = named.length > 0 ? named : offered.filter(({ type }) => has(typeSummary(type, text)));

  return (
    <Dialog title={text.canvas.add} onClose={onClose}>
      {(close) => {
        const pick = (type: string | undefined): void => {
          if (!type) return;
          close();
          onPick(type);
        };
        const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
          const step = Number(event.key === 'ArrowDown') - Number(event.key === 'ArrowUp');
          if (isComposing(event) || (step === 0 && event.key !== 'Enter')) return;
          event.preventDefault();
          if (step === 0) pick(found[active]?.type);
          const next = (active + step + found.length) % found.length;
          setActive(next);
          document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' });
        };
        return (
          <div className="node-picker">
            <input
              className="field"
              role="combobox"
              aria-label={text.picker.search}
              aria-expanded
              aria-controls={id}
              aria-activedescendant={found[active] && `${id}-${active}`}
              placeholder={text.picker.search}
              value={search}
              onChange={({ target }) => {
                setSearch(target.value);
                setActive(0);
              }}
              onKeyDown={onKeyDown}
            />
            {found.length === 0 && <p className="secondary">{text.picker.none}</p>}
            <div id={id} role="listbox" aria-label={text.canvas.add} tabIndex={-1}>
              {found.map(({ type, group }, index) => (
                <Fragment key={type}>
                  {group !== found[index - 1]?.group && <small aria-hidden>{text.picker.groups[group]}</small>}
                  <button
                    type="button"
                    id={`${id}-${index}`}
                    role="option"
                    tabIndex={-1}
                    aria-selected={index === active}
                    onPointerMove={() => setActive(index)}
                    onClick={() => pick(type)}
                  >
                    <NodeIcon type={type} />
                    <strong>{typeTitle(type, text)}</strong>
                    <span className="truncated">{typeSummary(type, text)}</span>
                  </button>
                </Fragment>
              ))}
            </div>
          </div>
        );
      }}
    </Dialog>
  );
}
