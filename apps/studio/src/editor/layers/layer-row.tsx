import { nameNode } from '@mortise/pages';
import { ChevronRight, Lock, LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { MaterialIcon } from '../palette/material-icon.tsx';
import { useEditorText } from '../phrases.ts';
import type { Row } from './rows.ts';

export const ROW_HEIGHT = 28;
export const INDENT = 14;

interface LayerRowProps {
  row: Row;
  index: number;
  isSelected: boolean;
  isChanged: boolean;
  onToggle(): void;
  onLock(): void;
}

export function LayerRow({ row, index, isSelected, isChanged, onToggle, onLock }: LayerRowProps): ReactNode {
  const phrases = useEditorText();
  const { node, level, isOpen, isCovered } = row;
  const name = nameNode(node);
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree has the focus, and names its active row.
    <div
      id={`layer-${index}`}
      className="layer"
      role="treeitem"
      aria-label={name}
      aria-level={level}
      aria-expanded={isOpen}
      aria-selected={isSelected}
      data-changed={isChanged}
      style={{ top: index * ROW_HEIGHT, paddingLeft: (level - 1) * INDENT }}
    >
      <button type="button" className="layer-twist" tabIndex={-1} aria-label={phrases.expand} onClick={onToggle}>
        <ChevronRight />
      </button>
      <MaterialIcon name={node.componentName} />
      <span className="truncated">
        {node.componentName} <small>{name.slice(node.componentName.length + 2, -1)}</small>
      </span>
      <button
        type="button"
        className="layer-lock"
        tabIndex={-1}
        title={phrases.lock}
        aria-label={phrases.lock}
        aria-pressed={Boolean(node.locked)}
        data-covered={isCovered}
        onClick={onLock}
      >
        {node.locked || isCovered ? <Lock /> : <LockOpen />}
      </button>
    </div>
  );
}
