import ts from 'typescript';
import type { Finding } from './project.ts';
import { decoratorsOf, findingAt, nodesIn } from './syntax.ts';

const FIRST_GENERATION = /^(Component|Observed|State|Prop|Link|ObjectLink|Provide|Consume|Watch|(Local)?Storage\w+)$/;
const SETTABLE = ['Param', 'Event', 'BuilderParam'];

/** Each struct's members, with their decorators. */
export type Structs = Map<string, Map<string, string[]>>;

export function findStructs(sources: ts.SourceFile[]): Structs {
  const structs = sources.flatMap((source) => source.statements.filter(ts.isStructDeclaration));
  return new Map(structs.map((struct) => [struct.name?.text ?? '', membersOf(struct)]));
}

function membersOf({ members }: ts.StructDeclaration): Map<string, string[]> {
  return new Map(members.flatMap((member) => (member.name ? [[member.name.getText(), decoratorsOf(member)]] : [])));
}

/** The rules of state and parameters, which only the UI compiler in an SDK enforces, or nothing does. */
export function checkComponents(sources: ts.SourceFile[], structs: Structs): Finding[] {
  return sources.flatMap(nodesIn).flatMap((node) => {
    const messages = [
      ...checkDecorators(node),
      ...(ts.isStructDeclaration(node) ? checkStruct(node) : []),
      ...(ts.isCallExpression(node) ? checkUse(node, structs) : []),
    ];
    return messages.map((message) => findingAt(node, message));
  });
}

function* checkDecorators(node: ts.Node): Generator<string> {
  for (const name of decoratorsOf(node)) {
    if (FIRST_GENERATION.test(name)) yield `@${name} is a V1 decorator, and does not mix with this project's V2.`;
    if (name === 'Trace' && !decoratorsOf(node.parent).includes('ObservedV2'))
      yield '@Trace needs an @ObservedV2 class.';
    if (ts.isPropertyDeclaration(node) && !node.type) yield `A property with @${name} needs a type.`;
  }
}

function* checkStruct(struct: ts.StructDeclaration): Generator<string> {
  const members = membersOf(struct);
  const has = (member: string, decorator: string): boolean => members.get(member)?.includes(decorator) ?? false;
  if (!decoratorsOf(struct).includes('ComponentV2')) yield 'A struct needs @ComponentV2.';
  if (!members.has('build')) yield 'A struct needs a build method.';
  for (const [, name = ''] of struct.getText().matchAll(/\bthis\.(\w+)(?: [-+]?= |\+\+|--)/g)) {
    if (has(name, 'Param')) yield `"${name}" is a @Param, which only the parent may set.`;
  }
  for (const [, paths = ''] of struct.getText().matchAll(/@Monitor\((.*)\)/g)) {
    for (const [, name = ''] of paths.matchAll(/'(\w+)[\w.]*'/g)) {
      if (!has(name, 'Param') && !has(name, 'Local')) yield `@Monitor never fires for "${name}", which is not state.`;
    }
  }
}

function* checkUse({ expression, arguments: [given] }: ts.CallExpression, structs: Structs): Generator<string> {
  const component = expression.getText();
  const members = structs.get(component);
  if (!members) return;
  const names = given && ts.isObjectLiteralExpression(given) ? given.properties.map(({ name }) => name?.getText()) : [];
  for (const name of names) {
    const settable = members.get(name ?? '')?.some((decorator) => SETTABLE.includes(decorator));
    if (!settable) yield `${component} has no @Param, @Event or @BuilderParam "${name}".`;
  }
  for (const [name, decorators] of members) {
    if (decorators.includes('Require') && !names.includes(name)) yield `${component} requires "${name}".`;
  }
}
