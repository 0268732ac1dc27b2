import type { Platform } from '../../platform/platform.ts';
import type { Tool } from '../tool.ts';

export function deviceInfo(platform: Platform): Tool {
  return {
    name: 'get_device_info',
    description: 'The device and system that you run on.',
    inputSchema: { type: 'object' },
    annotations: { readOnlyHint: true },
    callback: (): string => JSON.stringify(platform.deviceInfo()),
  };
}
