export type { Designer, Draft } from './agent/designer.ts';
export { DesignerAgent, type DesignerAgentConfig } from './agent/designer-agent.ts';
export { EngineHost } from './engine/engine-host.ts';
export { type EnginePlugin, mortisePlugin, type PluginOptions } from './plugin.ts';
