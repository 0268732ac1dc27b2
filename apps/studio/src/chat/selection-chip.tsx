import { nameNode, type PageNode } from '@mortise/pages';
import { SquareMousePointer, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../controls/buttons.tsx';
import { useText } from '../preferences/preferences.ts';

export function SelectionChip({ node, onRemove }: { node: PageNode; onRemove(): void }): ReactNode {
  const text = useText();
  return (
    <fieldset className="selection-chip" aria-label={text.chat.selected}>
      <SquareMousePointer />
      <span className="truncated">{nameNode(node)}</span>
      <IconButton icon={X} label={text.chat.deselect} onClick={onRemove} />
    </fieldset>
  );
}
