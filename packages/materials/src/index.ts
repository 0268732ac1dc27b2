export { catalog } from './catalog.ts';
export type { FormValues } from './parts/form-controls.ts';
export { detectLanguage } from './renderer/detect-language.ts';
export { listFaults, type PageFault } from './renderer/page-faults.ts';
export { PageRenderer, type PageRendererProps } from './renderer/page-renderer.tsx';
export type { ColorScheme } from './theme/tokens.ts';
