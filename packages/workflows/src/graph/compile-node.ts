import { messageOf } from '@mortise/agent';
import { offer, own, toList, walkJson } from '@mortise/agent/documents';
import { describeSetting } from '../definition/describe.ts';
import type { NodeType } from '../definition/node-type.ts';
import { carriesSecrets, isFixed, type Setting, valueFault } from '../definition/setting.ts';
import type { Resource } from '../document/host.ts';
import type { WorkflowNode } from '../document/workflow.ts';
import { type Code, readFunctionBody, SECRETS } from '../expressions/code.ts';
import { isCode, isSecret, readTemplate, soleCode, type Template } from '../expressions/template.ts';
import { type Problem, problem } from '../validate/problem.ts';

/** A node with its settings read. */
export interface CompiledNode {
  node: WorkflowNode;
  type: NodeType;
  /** As written, with defaults filled in and faulty ones left out. */
  settings: Record<string, unknown>;
  /** By their text. */
  templates: Map<string, Template>;
  programs: Map<string, Code>;
  named: { kind: Resource; name: string }[];
  problems: Problem[];
}

/** Nodes are immutable, so an edit parses only those that it changed. */
const cache = new WeakMap<WorkflowNode, CompiledNode>();

export function compileNode(node: WorkflowNode, type: NodeType): CompiledNode {
  const known = cache.get(node);
  if (known?.type === type) return known;
  const compiled: CompiledNode = {
    ...{ node, type, settings: {}, templates: new Map(), programs: new Map() },
    ...{ named: [], problems: [] },
  };
  const report = (code: Problem['code'], message: string, subject?: string): void => {
    compiled.problems.push(problem(code, node.id, message, subject));
  };

  for (const name of Object.keys(node.settings ?? {})) {
    if (own(type.settings, name)) continue;
    report('bad_setting', `${type.type} has no setting "${name}". ${offer(name, Object.keys(type.settings))}`);
  }
  for (const [name, setting] of Object.entries(type.settings)) {
    const value = own(node.settings, name) ?? setting.default;
    if (value === undefined) {
      if (setting.required)
        report('missing_setting', `"${name}" is not set. Give it: ${describeSetting(setting)}.`, name);
      continue;
    }
    try {
      readSetting(compiled, setting, value);
      compiled.settings[name] = value;
    } catch (error) {
      report('bad_setting', `"${name}" ${messageOf(error)}`);
    }
  }
  if (compiled.problems.length === 0) {
    const fault = type.check?.(compiled.settings);
    const needed = type.needs?.(compiled.settings);
    if (fault) report('bad_setting', fault);
    if (needed) report('missing_setting', `it is not fully set. Give it ${needed}.`);
  }
  cache.set(node, compiled);
  return compiled;
}

export function expressionsOf({ templates }: CompiledNode): Code[] {
  return [...templates.values()].flat().filter(isCode);
}

export function codeOf(compiled: CompiledNode): Code[] {
  return [...expressionsOf(compiled), ...compiled.programs.values()];
}

function readSetting(compiled: CompiledNode, setting: Setting, value: unknown): void {
  if (setting.type !== 'code') {
    for (const { value: text } of walkJson(value)) {
      if (typeof text === 'string' && text.includes('{{')) readText(compiled, setting, text);
    }
  }
  const isComputed = typeof value === 'string' && soleCode(compiled.templates.get(value) ?? []);
  const fault = isComputed && !carriesSecrets(setting) ? undefined : valueFault(setting, value);
  if (fault) throw new Error(fault);
  if (setting.type === 'code') compiled.programs.set(String(value), readFunctionBody(String(value)));
  const kind = setting.names;
  if (kind) compiled.named.push(...toList(value).map((name) => ({ kind, name: String(name) })));
}

function readText(compiled: CompiledNode, setting: Setting, text: string): void {
  if (isFixed(setting)) throw new Error('cannot hold {{ }}. Write its value out.');
  const template = readTemplate(text);
  const secrets = template.filter(isSecret);
  const computesWithSecrets = template.filter(isCode).some(({ freeNames }) => freeNames.includes(SECRETS));
  if (computesWithSecrets || (secrets.length > 0 && !carriesSecrets(setting))) {
    throw new Error("cannot use a secret so. One stands only in an http node's url or headers, as {{secrets.NAME}}.");
  }
  compiled.templates.set(text, template);
  compiled.named.push(...secrets.map(({ secret }) => ({ kind: 'secret' as const, name: secret })));
}
