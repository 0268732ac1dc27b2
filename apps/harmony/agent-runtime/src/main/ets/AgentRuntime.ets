import type { common } from '@kit.AbilityKit';
import { DeviceHost } from './device/DeviceHost';
import { useContext } from './device/appContext';
import { connectHost, DeviceRuntime, loadMcpConfig } from './dist/core';
import type { CardRegistry, McpConnections, ToolRegistry } from './dist/core';
import { language } from './state/Language';

connectHost(new DeviceHost());

/** The shared runtime, on this device's network, files and asset store. */
export class AgentRuntime extends DeviceRuntime {
  /** Gives the library the app's rawfile folder, its private files and its language. Call it before all else. */
  setContext(context: common.Context): void {
    useContext(context);
    language.follow(context);
  }
}

export class McpConfigLoader {
  /** Connects to the servers of an mcp.json in rawfile, and registers their tools and cards. */
  static loadConfig(
    path: string,
    toolRegistry: ToolRegistry,
    cardRegistry: CardRegistry,
    context: common.Context,
  ): Promise<McpConnections> {
    useContext(context);
    return loadMcpConfig(path, toolRegistry, cardRegistry);
  }
}
