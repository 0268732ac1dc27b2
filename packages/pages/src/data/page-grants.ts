import type { Catalog } from '../catalog/catalog.ts';
import { findMaterial } from '../catalog/lookup.ts';
import { isRecord, toList, walkJson } from '../document/json.ts';
import { isExpression, walkNodes } from '../document/nodes.ts';
import type { Page } from '../document/page.ts';
import type { Grant, Where } from './data-request.ts';
import type { TableSchema } from './table.ts';

const WRITES = ['add', 'update', 'remove'] as const;

/** All that a page may do to the tables as they are now. A field or table that comes later is in none of these. */
export function grantsOf(page: Page, catalog: Catalog, schemas: readonly TableSchema[]): Grant[] {
  const grants = new Map<string, Grant>();
  for (const { table, verb, fields, where, summary, narrowBy = [] } of declaredGrants(page, catalog)) {
    const names = schemas.find(({ name }) => name === table)?.fields.map(({ name }) => name);
    if (!names) continue;
    const wanted = summary ? [summary.field, summary.by, ...narrowBy] : verb === 'remove' ? [] : (fields ?? names);
    const grant: Grant = {
      table,
      verb,
      fields: names.filter((name) => wanted.includes(name)),
      ...(where && Object.keys(where).length > 0 && { where }),
      ...(summary && { summary }),
      ...(narrowBy.length > 0 && { narrowBy }),
    };
    grants.set(JSON.stringify(grant), grant);
  }
  return [...grants.values()];
}

/** What a page's materials and its `dataSource` ask for, whether or not it exists. */
export function declaredGrants(page: Page, catalog: Catalog): Grant[] {
  const ofNodes = [...walkNodes(page)].flatMap(
    (node) => findMaterial(catalog, node.componentName)?.grants?.(node) ?? [],
  );
  const ofSources = Object.values(page.dataSource ?? {}).flatMap(grantsOfSource);
  return [...ofNodes, ...ofSources].map((grant) => ({ ...grant, where: literalPart(grant.where) }));
}

export function fieldsNamed({ fields = [], where = {}, summary, narrowBy = [] }: Grant): string[] {
  return [...fields, ...Object.keys(where), ...narrowBy, summary?.field, summary?.by].filter(
    (name) => name !== undefined,
  );
}

function grantsOfSource(source: unknown): Grant[] {
  if (!isRecord(source) || typeof source.table !== 'string') return [];
  const { table, read, allow } = source;
  // Code in place of the list grants no field, rather than all of them.
  const fields =
    source.fields === undefined ? undefined : toList(source.fields).filter((name) => typeof name === 'string');
  const writes = WRITES.filter((verb) => toList(allow).includes(verb));
  const verbs = read === undefined || read === true ? (['list', ...writes] as const) : writes;
  return verbs.map((verb) => ({ table, verb, fields, where: source.where as Where | undefined }));
}

/** Code can compute any value, so a condition that holds code limits nothing. */
function literalPart(where: unknown): Where | undefined {
  if (!isRecord(where) || isExpression(where)) return undefined;
  const isLiteral = (condition: unknown): boolean => ![...walkJson(condition)].some(({ value }) => isExpression(value));
  return Object.fromEntries(Object.entries(where).filter(([, condition]) => isLiteral(condition))) as Where;
}
