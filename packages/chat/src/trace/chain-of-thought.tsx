import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLabels } from '../labels/labels-context.ts';
import { MarkdownRenderer } from '../markdown/markdown-renderer.tsx';
import { Disclosure } from './disclosure.tsx';
import { StatusIcon } from './status-icon.tsx';

export function ChainOfThought({ text, streaming }: { text: string; streaming?: boolean }): ReactNode {
  const labels = useLabels();
  return (
    <Disclosure
      icon={streaming ? <StatusIcon status="reasoning" /> : <Lightbulb />}
      label={streaming ? labels.thinking : labels.thought}
    >
      <MarkdownRenderer text={text} streaming={streaming} />
    </Disclosure>
  );
}
