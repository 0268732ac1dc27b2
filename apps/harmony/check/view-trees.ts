import ts from 'typescript';
import type { Structs } from './components.ts';
import type { Finding } from './project.ts';
import { BUILT_IN, decoratorsOf, findingAt, nodesIn } from './syntax.ts';

const ONLY_CHILD: Record<string, string> = { List: 'ListItem', Text: 'Span' };
const ONLY_PARENT: Record<string, string> = { ListItem: 'List', Span: 'Text' };
const ONE_CHILD = ['build()', 'Button', 'ListItem', 'Scroll'];

/** What may stand in `build()` and in a `@Builder`, and inside what. The type checker accepts anything there. */
export function checkViewTrees(sources: ts.SourceFile[], structs: Structs): Finding[] {
  const findings: Finding[] = [];
  const report = (node: ts.Node, message: string): void => void findings.push(findingAt(node, message));

  function checkBlock(block: ts.Node | undefined, parent: string): void {
    if (!block) return;
    const statements = ts.isBlock(block) ? block.statements : [block];
    if (ONE_CHILD.includes(parent) && statements.length > 1) report(block, `${parent} takes one child.`);
    for (const statement of statements) checkStatement(statement, parent);
  }

  function checkStatement(statement: ts.Node, parent: string): void {
    if (ts.isIfStatement(statement)) {
      checkBlock(statement.thenStatement, parent);
      checkBlock(statement.elseStatement, parent);
      return;
    }
    const view = ts.isExpressionStatement(statement) ? withoutAttributes(statement.expression) : undefined;
    const name = view?.expression.getText() ?? '';
    if (view && /^(Lazy)?ForEach$/.test(name)) {
      const [, item, key] = view.arguments;
      if (!key) report(view, `${name} needs a key function, or it rebuilds an item whenever that changes.`);
      if (item && ts.isArrowFunction(item)) checkBlock(item.body, parent);
    } else if (view && (BUILT_IN.includes(name) || structs.has(name) || isBuilder(view))) {
      if ((ONLY_CHILD[parent] ?? name) !== name) report(view, `${parent} takes only ${ONLY_CHILD[parent]}.`);
      if ((ONLY_PARENT[name] ?? parent) !== parent) report(view, `${name} must be inside ${ONLY_PARENT[name]}.`);
      if (ts.isEtsComponentExpression(view)) checkBlock(view.body, name);
    } else {
      report(statement, 'Only views, builders, if and ForEach may stand here. A new built-in view goes in BUILT_IN.');
    }
  }

  function isBuilder(view: ts.Node & { expression: ts.Expression }): boolean {
    const members = structs.get(ts.findAncestor(view, ts.isStructDeclaration)?.name?.text ?? '');
    const decorators = members?.get(view.expression.getText().replace(/^this\./, '')) ?? [];
    return decorators.includes('Builder') || decorators.includes('BuilderParam');
  }

  for (const node of sources.flatMap(nodesIn)) {
    if (!ts.isMethodDeclaration(node) && !ts.isFunctionDeclaration(node)) continue;
    if (decoratorsOf(node).includes('Builder')) checkBlock(node.body, '@Builder');
    else if (ts.isStructDeclaration(node.parent) && node.name?.getText() === 'build') checkBlock(node.body, 'build()');
  }
  return findings;
}

/** `Text('a')`, from `Text('a').width(1).height(2)`. */
function withoutAttributes(node: ts.Expression): ts.CallExpression | ts.EtsComponentExpression | undefined {
  if (ts.isEtsComponentExpression(node)) return node;
  if (!ts.isCallExpression(node)) return undefined;
  return (ts.isPropertyAccessExpression(node.expression) && withoutAttributes(node.expression.expression)) || node;
}
