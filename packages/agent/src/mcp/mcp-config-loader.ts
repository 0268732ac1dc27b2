import type { loadConfig } from './load-config.ts';

export const McpConfigLoader: {
  /**
   * Connects to the servers of one mcp.json or several, and registers their tools and cards, now and as they change.
   * What fails is logged and listed in the result's `problems`. Close the result when done.
   */
  loadConfig: typeof loadConfig;
} = {
  loadConfig: async (...args) => (await import('./load-config.ts')).loadConfig(...args),
};
