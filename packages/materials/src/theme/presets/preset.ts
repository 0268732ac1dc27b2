import type { OwnTokens } from '../tokens.ts';

/** A whole look under one name. */
export interface Preset {
  /** What a page's own tokens are laid over. */
  tokens: Partial<OwnTokens>;
  /** Variables, and the few rules that variables cannot express. Nested in a rule for the page. */
  css: string;
}
