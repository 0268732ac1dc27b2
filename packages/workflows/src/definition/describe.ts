import { OUT_PORT } from '../document/workflow.ts';
import type { NodeType } from './node-type.ts';
import { isFixed, type Setting } from './setting.ts';

/** A node's ports, but for `error`. */
export function portsOf(type: NodeType, settings: object = {}): string[] {
  return type.ports?.(settings) ?? [OUT_PORT];
}

/** One line for the prompt. It spells out a short choice, which costs less than a call to look it up. */
export function summariseType(type: NodeType): string {
  const settings = Object.entries(type.settings).map(([name, { required, options }]) => {
    const choice = options && options.length <= 3 ? `: ${options.join('|')}` : '';
    return `${name}${required ? '' : '?'}${choice}`;
  });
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
