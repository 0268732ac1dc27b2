import type { ReactNode } from 'react';
import { useLabels } from '../labels/labels-context.ts';

export function Greeting(): ReactNode {
  return <p className="mortise-greeting">{useLabels().greeting}</p>;
}
