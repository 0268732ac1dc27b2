export { describeProblem, type Problem } from '../problems.ts';
export { CALL_TOOL, callThrough, callTool } from '../tools/search/call-through.ts';
export { Credentials, type McpSignIn } from './client/sign-in.ts';
export type { HttpEndpoint, McpConfig, McpServerConfig, McpServerEntry } from './config/config.ts';
export { parseMcpConfig } from './config/parse-config.ts';
export { type McpSources, readMcpConfig } from './config/read-config.ts';
export { replaceSecrets } from './config/secret-parts.ts';
export { type AppCall, McpConnections, type McpOptions } from './connections.ts';
export type { McpServerInfo, McpToolInfo } from './server.ts';
