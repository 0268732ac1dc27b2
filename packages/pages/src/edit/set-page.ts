import { codeFaults, entryFaults, show } from '../catalog/check-value.ts';
import { conformValue } from '../catalog/conform.ts';
import { isRecord, own } from '../document/json.ts';
import { isExpression, isFunction } from '../document/nodes.ts';
import { readFunction, syntaxFault } from '../markup/javascript.ts';
import type { Batch } from './batch.ts';
import { readBindings } from './bindings.ts';
import { Refusal } from './requests.ts';
import { write } from './set-fields.ts';

export function setPage(batch: Batch, fields: Record<string, unknown>): void {
  const { css, addCss, ...groups } = batch.expand(fields);
  for (const [group, entries] of Object.entries(groups)) {
    if (!isRecord(entries)) batch.report([`${group} must be an object, not ${show(entries)}.`]);
    else for (const [name, value] of Object.entries(entries)) setEntry(batch, group, name, value);
  }
  if (css !== undefined) {
    batch.replacesCss = true;
    batch.setCss(css === null ? undefined : readCss('css', css));
  }
  if (addCss !== undefined) {
    const sheet = String(batch.tree.read(batch.tree.rootId, ['css']) ?? '');
    const rules = readCss('addCss', addCss);
    if (!endsWithRules(sheet.trim(), rules.trim()))
      batch.setCss(sheet === '' || sheet.endsWith('\n') ? sheet + rules : `${sheet}\n${rules}`);
  }
}

function setEntry(batch: Batch, group: string, name: string, given: unknown): void {
  const { theme = {} } = batch.catalog;
  const label = `${group}.${name}`;
  const type =
    group === 'methods' || group === 'lifeCycles' ? 'function' : group === 'theme' ? own(theme, name)?.type : 'any';
  const isQuery = group === 'dataSource' && isRecord(given) && 'table' in given;
  write(
    batch,
    batch.tree.rootId,
    [group, name],
    conformValue(isQuery ? readBindings(given) : given, type ?? 'any'),
    (value) => {
      if (group === 'theme') return entryFaults('theme.', name, value, theme);
      if (type !== 'function' || isFunction(value) || isExpression(value)) return codeFaults(label, value);
      const fault = typeof value === 'string' && !readFunction(value) ? syntaxFault(value) : undefined;
      return [
        `${label} must be the source of one function, such as "function (event) { … }"${fault ? `: ${fault}` : '.'}`,
      ];
    },
  );
}

/** `.nav a {…}` ends with the text of `a {…}`, but not with that rule. */
function endsWithRules(sheet: string, rules: string): boolean {
  return (
    sheet.endsWith(rules) &&
    /^[}/;]?$/.test(
      sheet
        .slice(0, sheet.length - rules.length)
        .trimEnd()
        .slice(-1),
    )
  );
}

function readCss(field: string, value: unknown): string {
  if (typeof value === 'string') return value;
  throw new Refusal(`${field} must be a string of CSS, not ${show(value)}.`);
}
