import { OUT_PORT } from '../document/workflow.ts';
import type { NodeType } from './node-type.ts';
import { isFixed, type Setting } from './setting.ts';

/** A node's ports, but for `error`. */
export function portsOf(type: NodeType, settings: object = {}): string[] {
  return type.ports?.(settings) ?? [OUT_PORT];
}

/** One line for the prompt. */
export function summariseType(type: NodeType): string {
  const settings = Object.entries(type.settings).map(([name, { required }]) => (required ? name : `${name}?`));
  const ports = portsOf(type).join('|');
  return `${type.type}(${settings.join(', ')}) → ${type.output}${ports === OUT_PORT ? '' : `; ports ${ports}`}`;
}

export function describeType(type: NodeType): string {
  const settings = Object.entries(type.settings).map(([name, setting]) => `  ${name}: ${describeSetting(setting)}`);
  return [summariseType(type), `  ${type.description}`, ...settings].join('\n');
}

export function describeSetting(setting: Setting): string {
  const { type, options, hint } = setting;
  return [
    options?.join('|') ?? type,
    setting.default !== undefined && `default ${JSON.stringify(setting.default)}`,
    isFixed(setting) && 'no {{ }}',
    hint,
  ]
    .filter(Boolean)
    .join(', ');
}
