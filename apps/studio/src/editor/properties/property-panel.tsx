import { findMaterial, isExpression, type PageNode, type Prop } from '@mortise/pages';
import { CopyPlus, Lock, LockOpen, SwatchBook, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../controls/buttons.tsx';
import type { OpenPage } from '../../pages/open-page.ts';
import { usePageState } from '../../pages/use-page-state.ts';
import { duplicate, remove, selectedRoots, toggleLock } from '../commands.ts';
import { editableProps } from '../editable-props.ts';
import { MaterialIcon } from '../palette/material-icon.tsx';
import { useEditorText } from '../phrases.ts';
import { Properties } from './property.tsx';
import { useTableChoices } from './use-table-choices.ts';

const TEXT: Record<string, Prop> = { text: { type: 'string' } };
const LOGIC: Record<string, Prop> = { condition: { type: 'any' }, loop: { type: 'any' } };

/** The selected node's props, from its material's definition. With nothing selected, the page's theme. */
export function PropertyPanel({ page }: { page: OpenPage }): ReactNode {
  const phrases = useEditorText();
  const { theme } = usePageState(page).page;
  const { catalog } = page.copy;
  const nodes = selectedRoots(page);
  const [node] = nodes;
  const isLocked = nodes.every(({ locked }) => locked);
  return (
    <section className="panel properties" aria-label={phrases.properties}>
      {node ? (
        <header>
          <MaterialIcon name={nodes.length > 1 ? '' : node.componentName} />
          <h2 className="truncated">{nodes.length > 1 ? phrases.selected(nodes.length) : node.componentName}</h2>
          <IconButton
            icon={isLocked ? Lock : LockOpen}
            label={phrases.lock}
            aria-pressed={isLocked}
            onClick={() => toggleLock(page)}
          />
          <IconButton icon={CopyPlus} label={phrases.duplicate} onClick={() => duplicate(page)} />
          <IconButton icon={Trash2} label={phrases.remove} onClick={() => remove(page)} />
        </header>
      ) : (
        <header>
          <SwatchBook />
          <h2>{phrases.theme}</h2>
        </header>
      )}
      <div className="properties-body">
        {node && nodes.length === 1 && <NodeProperties key={node.id} page={page} node={node} />}
        {!node && !catalog.theme && <p className="panel-note">{phrases.noTheme}</p>}
        {!node && (
          <Properties
            props={catalog.theme ?? {}}
            values={theme}
            onChange={(name, value = null) => page.edits.apply([{ op: 'page', theme: { [name]: value } }])}
            onFault={(message) => page.edits.refuse(message)}
          />
        )}
      </div>
    </section>
  );
}

function NodeProperties({ page, node }: { page: OpenPage; node: PageNode }): ReactNode {
  const phrases = useEditorText();
  const { id } = node;
  const { catalog } = page.copy;
  const material = findMaterial(catalog, node.componentName);
  const text = ownText(node);
  const hasText = text !== undefined && (text !== '' || material?.children === 'text');
  const props = editableProps(node, catalog);
  const withChoices = useTableChoices(page, props, node.props?.table);

  const onFault = (message: string): void => page.edits.refuse(message);
  const setField = (name: string, value: unknown = null): boolean =>
    page.edits.apply([{ op: 'set', id, [name]: value }]);
  const setProp = (name: string, value: unknown = null): boolean => setField('props', { [name]: value });
  return (
    <>
      {page.copy.lockOver(id) && (
        <p className="properties-locked">
          <Lock />
          {node.locked ? phrases.locked : phrases.covered}
        </p>
      )}
      {hasText && <Properties props={TEXT} values={{ text }} onChange={setField} onFault={onFault} />}
      <Properties props={withChoices} values={node.props} onChange={setProp} onFault={onFault} />
      <details>
        <summary>{phrases.advanced}</summary>
        <Properties props={catalog.commonProps ?? {}} values={node.props} onChange={setProp} onFault={onFault} />
        <Properties props={LOGIC} values={node} onChange={setField} onFault={onFault} />
      </details>
    </>
  );
}

/** What is between a node's tags, with its expressions in braces. Nothing if there are nodes among it. */
function ownText({ children = [] }: PageNode): string | undefined {
  const parts = [children].flat().map((part) => (isExpression(part) ? `{${part.value}}` : part));
  return parts.every((part) => typeof part === 'string') ? parts.join('') : undefined;
}
