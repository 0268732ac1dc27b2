import type { ReactNode } from 'react';
import { useLabels } from '../labels/labels-context.ts';

export function TypingDots(): ReactNode {
  return (
    <div className="mortise-dots" role="status" aria-label={useLabels().working}>
      <span />
      <span />
      <span />
    </div>
  );
}
