import type { PropDefinitions } from './define-material.ts';

export const commonProps = {
  anchor: { type: 'string', hint: 'target of href="#anchor"' },
  bind: { type: 'any', hint: '"state.x": two-way value' },
  className: { type: 'string' },
  style: { type: 'any' },
} as const satisfies PropDefinitions;
