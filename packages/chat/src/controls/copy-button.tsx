import { Check, Copy, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLabels } from '../labels/labels-context.ts';
import { IconButton } from './icon-button.tsx';

const ICONS = { copy: <Copy />, copied: <Check />, notCopied: <X /> };

export function CopyButton({ text }: { text: string }): ReactNode {
  const labels = useLabels();
  const [stage, setStage] = useState<keyof typeof ICONS>('copy');
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setStage('copied');
    } catch {
      setStage('notCopied');
    }
    setTimeout(() => setStage('copy'), 1500);
  };
  return (
    <IconButton label={labels[stage]} onClick={copy}>
      {ICONS[stage]}
    </IconButton>
  );
}
