import { fieldFaults, propFaults, subtreeFaults, textFaults } from '../catalog/check-node.ts';
import { show } from '../catalog/check-value.ts';
import { conformCode, conformName, conformValue, meansText } from '../catalog/conform.ts';
import { findMaterial, findProp, takesText } from '../catalog/lookup.ts';
import { isRecord, own, sameJson, toList } from '../document/json.ts';
import { clip, isText, nameNode, plainText, TEXT_PROPS } from '../document/node-text.ts';
import { childNodes, isNode, mapChildNodes, nodesIn, subtreeIds } from '../document/nodes.ts';
import type { FieldPath } from '../document/operations.ts';
import type { PageNode } from '../document/page.ts';
import { LONGEST_LABEL } from '../outline/abridge.ts';
import type { Batch } from './batch.ts';
import { readBindings, readTextBindings } from './bindings.ts';
import { admitter, requireRoom } from './new-nodes.ts';
import { Refusal } from './requests.ts';

/** In other platforms' pages, where props are not known, HTML's tags are the ones sure to show their children. */
const HTML_TAG = /^[a-z][a-z\d]*$/;

export function setFields(batch: Batch, request: { id: string; fields: Record<string, unknown> }): void {
  const id = batch.resolve(request.id);
  const { props = {}, ...fields } = request.fields;
  const { componentName } = batch.tree.peek(id);
  const material = findMaterial(batch.catalog, componentName);
  if (!isRecord(props)) throw new Refusal(`props must be an object, not ${show(props)}.`);

  for (const [name, value] of Object.entries(props)) {
    if (meansText(name, material, batch.catalog)) setText(batch, id, value);
    else setProp(batch, id, conformName(name, material, batch.catalog), value);
  }
  for (const [name, value] of Object.entries(fields)) {
    if (name === 'text') setText(batch, id, value);
    else if (name === 'locked') setLock(batch, id, value);
    else if (name === 'loop' || name === 'loopArgs' || name === 'condition') {
      const code = name === 'loopArgs' ? value : conformCode(value);
      write(batch, id, [name], batch.expand(code), (checked) => fieldFaults(componentName, name, checked));
    } else if (findProp(batch.catalog, material, name) || own(batch.tree.peek(id).props, name) !== undefined) {
      setProp(batch, id, name, value);
    } else
      batch.report([`set has no field "${name}". It takes props, text, loop and condition; a prop goes inside props.`]);
  }
}

/** Sets a field, or deletes it if `value` is null. A value that is there already is not checked. */
export function write(
  batch: Batch,
  id: string,
  path: FieldPath,
  value: unknown,
  check: (value: unknown) => string[],
): void {
  const old = batch.tree.read(id, path);
  if (sameJson(old, value ?? undefined)) return;
  if (value !== null) batch.report([...check(value), ...clippedFaults(old, value)]);
  batch.apply({ op: 'set', id, path, ...(value !== null && { value }) });
}

function setLock(batch: Batch, id: string, locked: unknown): void {
  if (typeof locked !== 'boolean') throw new Refusal(`locked must be true or false, not ${show(locked)}.`);
  write(batch, id, ['locked'], locked || null, () => []);
}

function setProp(batch: Batch, id: string, name: string, given: unknown): void {
  const { catalog, tree } = batch;
  const { componentName } = tree.peek(id);
  const path: FieldPath = ['props', name];
  const prop = findProp(catalog, findMaterial(catalog, componentName), name);
  const old = tree.read(id, path);
  if (sameJson(old, given)) return;
  if (given === null && prop?.required)
    batch.report([`${componentName}.${name} is required, so it cannot be deleted.`]);

  // Nodes in a slot come and go with the value, and get the same care as in `replace`.
  const oldNodes = nodesIn(path, old);
  const holder: PageNode = {
    componentName,
    id,
    props: { [name]: conformValue(batch.expand(readBindings(given)), prop?.type ?? 'any') },
  };
  const admitted = mapChildNodes(holder, admitter(batch, childNodes(holder), subtreeIds(oldNodes)));
  const faultsOf = (nodes: PageNode[]): string[] => nodes.flatMap((node) => subtreeFaults(node, catalog));
  batch.report(faultsOf(childNodes(admitted)), () => faultsOf(oldNodes));
  for (const node of childNodes(admitted)) requireRoom(batch, id, node);
  for (const node of oldNodes) batch.overwritten.push(node.id);

  write(batch, id, path, own(admitted.props, name) ?? null, (value) => {
    const existing = old === undefined || prop ? [] : propFaults(componentName, name, old, catalog);
    return propFaults(componentName, name, value, catalog).filter((fault) => !existing.includes(fault));
  });
}

function setText(batch: Batch, id: string, given: unknown): void {
  const text = typeof given === 'number' ? String(given) : given;
  if (text !== null && !isText(text)) throw new Refusal(`text must be a string, not ${show(text)}.`);
  const node = batch.tree.subtree(id);
  const home = textHome(batch, node);
  if (home !== undefined) {
    setProp(batch, id, home, text);
    return;
  }
  if (text === node.children) return;
  const children = batch.expand(typeof text === 'string' ? readTextBindings(text) : text);
  const existing = textFaults(node.componentName, node.children, batch.catalog);
  write(batch, id, ['children'], children, (value) =>
    textFaults(node.componentName, value, batch.catalog).filter((fault) => !existing.includes(fault)),
  );
}

/** The prop in which a node keeps its text, or nothing if it keeps it in its children. */
function textHome({ catalog }: Batch, node: PageNode): string | undefined {
  const material = findMaterial(catalog, node.componentName);
  const children = toList(node.children);
  const inner = children.filter(isNode);
  if (inner.length === 0 && children.some((child) => plainText(child))) return undefined;
  const prop = TEXT_PROPS.find(
    (name) => isText(own(node.props, name)) || own(material?.props, name)?.type === 'string',
  );
  if (prop) return prop;
  const showsChildren = material && takesText(material) && (material.props || HTML_TAG.test(material.name));
  if (inner.length === 0 && (showsChildren || isText(node.children))) return undefined;

  const declared = Object.entries(material?.props ?? {}).filter(([, { type }]) => type === 'string');
  const present = Object.entries(node.props ?? {}).filter(([, value]) => isText(value));
  const names = [...new Set([...present, ...declared].map(([name]) => name))];
  const nodes = inner.slice(0, 5).map((child) => `${child.id} (${nameNode(child)})`);
  const advice = [
    `${node.componentName} "${node.id}" has no text of its own to set.`,
    names.length > 0 && `Its string props are ${names.join(', ')}: write "props":{"${names[0]}":…}.`,
    nodes.length > 0 && `It holds ${nodes.join(', ')}: set one of those, or replace the whole node.`,
  ];
  throw new Refusal(advice.filter(Boolean).join(' '));
}

/** The outline cuts long text short. Writing that back would lose the rest. */
function clippedFaults(old: unknown, value: unknown): string[] {
  const whole = plainText(old);
  const short = clip(whole, LONGEST_LABEL);
  if (short === whole || whole.includes(short) || !plainText(value).includes(short)) return [];
  return [
    `"${short}" is only how the outline shortens this text. In full it is ${JSON.stringify(clip(whole, 2_000))}.`,
  ];
}
