import type { AnyNode, MemberExpression } from 'acorn';
import { simple } from 'acorn-walk';
import { parseExpression, syntaxFault } from '../markup/javascript.ts';

/** What a piece of page code refers to, as far as reading it can tell. */
export interface CodeUse {
  /** The names that it uses and nowhere declares. */
  names: Set<string>;
  /** Each `x` of `state.x`. */
  state: Set<string>;
  /** The state that it sets. `*` stands for keys that are known only when it runs. */
  sets: Set<string>;
  /** Each `x` of `data.x`. */
  data: Set<string>;
  /** Its string literals. */
  strings: Set<string>;
  /** The pages that it passes to `navigate` by name. */
  pages: Set<string>;
  /** The names that it passes to `workflows.run`. `undefined` stands for one that is computed. */
  workflows: Set<string | undefined>;
}

export function readCodeUse(code: string): CodeUse {
  const set = (): Set<string> => new Set();
  const use: CodeUse = {
    names: set(),
    state: set(),
    sets: set(),
    data: set(),
    strings: set(),
    pages: set(),
    workflows: set(),
  };
  const tree = syntaxFault(code) ? undefined : parseExpression(code);
  if (!tree) return use;
  const declared = set();
  const noteWrite = (target: AnyNode): void => {
    if (target.type === 'MemberExpression' && nameOf(target.object) === 'state') use.sets.add(keyOf(target) ?? '*');
  };
  const visitors: Parameters<typeof simple>[1] = {
    Identifier: ({ name }) => use.names.add(name),
    Pattern: (pattern) => pattern.type === 'Identifier' && declared.add(pattern.name),
    Literal: ({ value }) => typeof value === 'string' && use.strings.add(value),
    AssignmentExpression: ({ left }) => noteWrite(left),
    MemberExpression(member): void {
      const [owner, key] = [nameOf(member.object), keyOf(member)];
      if (key !== undefined && (owner === 'state' || owner === 'data')) use[owner].add(key);
    },
    CallExpression({ callee, arguments: [first] }): void {
      if (nameOf(callee) === 'navigate' && first?.type === 'Literal') use.pages.add(String(first.value));
      if (callee.type === 'MemberExpression' && nameOf(callee.object) === 'workflows' && keyOf(callee) === 'run') {
        use.workflows.add(textOf(first));
      }
      if (nameOf(callee) !== 'setState') return;
      if (first?.type !== 'ObjectExpression') use.sets.add('*');
      else for (const entry of first.properties) use.sets.add((entry.type === 'Property' && keyOf(entry)) || '*');
    },
  };
  simple(tree, visitors);
  for (const name of declared) use.names.delete(name);
  for (const owner of ['state', 'data', 'workflows'] as const) if (declared.has(owner)) use[owner].clear();
  return use;
}

function textOf(tree: AnyNode | undefined): string | undefined {
  if (tree?.type === 'Literal') return String(tree.value);
  return (tree?.type === 'TemplateLiteral' && tree.quasis.length === 1 && tree.quasis[0]?.value.cooked) || undefined;
}

/** The page's names are the same bare and on `this`. */
function nameOf(tree: AnyNode): string | undefined {
  if (tree.type === 'Identifier') return tree.name;
  return tree.type === 'MemberExpression' && tree.object.type === 'ThisExpression' ? keyOf(tree) : undefined;
}

function keyOf(tree: MemberExpression | { computed: boolean; key: AnyNode }): string | undefined {
  const key = 'key' in tree ? tree.key : tree.property;
  if (key.type === 'Literal') return String(key.value);
  return key.type === 'Identifier' && !tree.computed ? key.name : undefined;
}
