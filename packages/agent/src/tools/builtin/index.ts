import type { Platform } from '../../platform/platform.ts';
import type { Tool } from '../tool.ts';
import { calculator } from './calculator.ts';
import { dateTime } from './date-time.ts';
import { deviceInfo } from './device-info.ts';

export function builtinTools(platform: Platform): Tool[] {
  return [dateTime, deviceInfo(platform), calculator];
}
