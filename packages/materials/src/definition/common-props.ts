import type { PropDefinitions } from './define-material.ts';

export const commonProps = {
  anchor: { type: 'string', hint: 'target of href="#anchor"' },
  className: { type: 'string' },
  style: { type: 'any' },
} as const satisfies PropDefinitions;
