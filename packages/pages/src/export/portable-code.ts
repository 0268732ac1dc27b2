import type { AnyNode } from 'acorn';
import { ancestor } from 'acorn-walk';
import { parseExpression, syntaxFault, unwrap } from '../markup/javascript.ts';

/**
 * Page code for a module, where `this` is not the page: `this.state` becomes `page.state`, and `this.item` the loop's
 * variable. Code that does not parse becomes `undefined`, so that the project still builds.
 */
export function portableCode(code: string, self: string, variables: readonly string[]): string {
  const tree = syntaxFault(code) ? undefined : parseExpression(code);
  if (!tree) return 'undefined';
  const outermost: AnyNode = unwrap(tree);
  const changes: { start: number; end: number; text: string }[] = [];
  ancestor(tree, {
    ThisExpression(node, _state, ancestors): void {
      const around = ancestors as AnyNode[];
      if (around.some((outer) => outer !== outermost && hasOwnThis(outer))) return;
      const parent = around.at(-2);
      const member = parent?.type === 'MemberExpression' && !parent.computed ? parent : undefined;
      const name = member?.property.type === 'Identifier' ? member.property.name : '';
      if (member && variables.includes(name)) changes.push({ start: member.start, end: member.end, text: name });
      else changes.push({ start: node.start, end: node.end, text: self });
    },
  });
  return changes
    .sort((a, b) => b.start - a.start)
    .reduce(
      (text, change) => text.slice(0, change.start) + change.text + text.slice(change.end),
      code.slice(0, tree.end),
    )
    .slice(tree.start);
}

function hasOwnThis({ type }: AnyNode): boolean {
  return type === 'FunctionExpression' || type === 'FunctionDeclaration' || type === 'ClassBody';
}
