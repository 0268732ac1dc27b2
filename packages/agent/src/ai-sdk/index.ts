export { type AiSdkOptions, fromAiSdk } from './from-ai-sdk.ts';
export type { AiSdkModel } from './specification.ts';
