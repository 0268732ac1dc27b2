import { nearest, splitKey } from '@mortise/agent/documents';
import { findMaterial } from '../catalog/lookup.ts';
import { isRecord } from '../document/json.ts';
import { clip } from '../document/node-text.ts';
import { nodesIn, walkNodes } from '../document/nodes.ts';
import { keyOf } from '../document/operations.ts';
import type { Batch } from '../edit/batch.ts';
import { printValue } from '../markup/print-markup.ts';
import { abridge } from '../outline/abridge.ts';
import { type Excerpt, joinExcerpts } from '../outline/excerpt.ts';
import { withHandles } from '../outline/handles.ts';
import { budgets } from '../outline/outline.ts';
import type { Knowledge } from './knowledge.ts';

const MOST_NOTES = 10;
const EVERYWHERE = ['style', 'className', 'key', 'ref', 'children'];

/** What to tell a model of the batch that it committed: above all, the ids that it cannot know. */
export function reportEdits(batch: Batch, revision: number, knowledge: Knowledge): Excerpt {
  const { tree } = batch;
  const added = new Set(
    batch.edits
      .flatMap(({ operation }) =>
        operation.op === 'insert'
          ? [operation.node]
          : operation.op === 'set'
            ? nodesIn(operation.path, operation.value)
            : [],
      )
      .map(({ id }) => id),
  );
  const roots = [...added].filter((id) => tree.has(id) && !tree.ancestors(id).some((outer) => added.has(outer)));
  const outline = abridge(
    roots.map((id) => tree.subtree(id)),
    budgets.list,
  );

  // A model that added a rule to a sheet that it has not read still does not know that sheet.
  const cssKey = keyOf(tree.rootId, ['css']);
  const knowsCss =
    batch.replacesCss || !batch.before.css || (knowledge.wasShown(cssKey) && !knowledge.unseen.includes(cssKey));
  const written = batch.edits.flatMap((edit) => edit.writes).filter((key) => knowsCss || key !== cssKey);
  return joinExcerpts([
    { text: `Applied. Revision ${revision}.${roots.length > 0 ? ' New nodes, abridged:' : ''}`, shown: written },
    outline,
    outline.omitted > 0 && `${outline.omitted} more are left out.`,
    ...[...batch.notes, ...lostValues(batch, knowledge), ...unlistedProps(batch)].slice(0, MOST_NOTES),
  ]);
}

/** Another platform's component takes props that its bundle does not list, so a slip is pointed out and not refused. */
function unlistedProps({ catalog, edits, tree }: Batch): string[] {
  const written = edits.flatMap(({ operation }): [string, string[]][] => {
    if (operation.op === 'insert')
      return Array.from(walkNodes(operation.node), ({ id, props }) => [id, Object.keys(props ?? {})]);
    const isProp = operation.op === 'set' && operation.path[0] === 'props' && 'value' in operation;
    return isProp ? [[operation.id, operation.path.slice(1)]] : [];
  });
  const notes = written.flatMap(([id, names]) => {
    const material = tree.has(id) ? findMaterial(catalog, tree.peek(id).componentName) : undefined;
    if (!material?.takesOtherProps) return [];
    const listed = Object.keys(material.props ?? {});
    return names
      .filter((name) => !listed.includes(name) && !EVERYWHERE.includes(name))
      .map((name) => {
        const near = nearest(name, listed);
        return `${material.name}.${name} is not a listed prop, and may do nothing.${near.length > 0 ? ` Did you mean ${near.join(' or ')}?` : ''}`;
      });
  });
  return [...new Set(notes)];
}

/** A style or a list is written whole, so writing one unread may drop parts that nobody asked to lose. */
function lostValues(batch: Batch, { wasShown }: Knowledge): string[] {
  return batch.edits.flatMap(({ inverse, writes: [key = ''] }) => {
    if (inverse.op !== 'set' || wasShown(key) || batch.newIds.has(splitKey(key).id)) return [];
    const { id, path, value } = inverse;
    const hasParts =
      Array.isArray(value) || isRecord(value) || (Boolean(value) && /^(style|class(Name)?)$/.test(path[1] ?? ''));
    if (!hasParts) return [];
    return `${id} ${path.join('.')}, which you had not read, was ${clip(printValue(withHandles(value)), 600)}. Put back any of it that should stay.`;
  });
}
