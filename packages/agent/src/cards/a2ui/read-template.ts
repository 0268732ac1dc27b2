import { isRecord, tryParse } from '../../json/values.ts';
import { CardError, quote } from './card-error.ts';
import { toPath, withValue } from './pointer.ts';
import { type Component, type ComponentReading, readComponent } from './read-component.ts';
import { type Dialect, report } from './read-value.ts';

export interface Surface {
  components: Map<string, Component>;
  roots: string[];
  data: unknown;
  /** A primary button waits until every field passes its checks. In A2UI proper it has only its own. */
  isForm: boolean;
}

type Draft = Omit<ComponentReading, 'dialect'> & { data: unknown };

const MESSAGES = ['createSurface', 'updateComponents', 'updateDataModel', 'deleteSurface'];

/** Reads messages (a list, `{ messages }` or JSON Lines), a list of components, or one nested component. */
export function readTemplate(written: unknown): Surface[] {
  const template = (typeof written === 'string' && tryParse(written.trim())) || written;
  const problems: string[] = [];
  const drafts = new Map<unknown, Draft>();
  const draftFor = (id: unknown): Draft => {
    const draft = drafts.get(id) ?? { problems, found: new Map(), placed: new Set(), data: {} };
    drafts.set(id, draft);
    return draft;
  };

  const isForm = isRecord(template) && 'component' in template;
  const items = isForm ? [] : listItems(template);
  if (isForm) readComponent(template, 'root', { ...draftFor(''), dialect: 'nested' });
  else if (isRecord(items[0]) && 'component' in items[0]) readComponents(items, { ...draftFor(''), dialect: '0.9' });
  else {
    for (const [index, message] of items.entries()) {
      const { kind, body, dialect } = openMessage(message, `Message ${index + 1}`);
      if (kind === 'deleteSurface') drafts.delete(body.surfaceId);
      else applyMessage(kind, body, draftFor(body.surfaceId), dialect);
    }
  }
  if (problems.length > 0) throw new CardError(...problems.slice(0, 1000));

  const surfaces = [...drafts.values()].map(({ found, placed, data }) => {
    const roots = found.has('root') ? ['root'] : [...found.keys()].filter((id) => !placed.has(id));
    return { components: found, roots, data, isForm };
  });
  if (surfaces.every(({ roots }) => roots.length === 0)) throw new CardError('It has no component to start from.');
  return surfaces.filter(({ roots }) => roots.length > 0);
}

function listItems(template: unknown): unknown[] {
  if (typeof template === 'string') {
    const lines = template.split('\n').filter((line) => line.trim());
    return lines.map((line) => tryParse(line.trim()) ?? line);
  }
  if (isRecord(template) && Array.isArray(template.messages)) return template.messages;
  return Array.isArray(template) ? template : [template];
}

function openMessage(
  message: unknown,
  where: string,
): { kind: string; body: Record<string, unknown>; dialect: Dialect } {
  const fields = isRecord(message) ? message : {};
  const kind = MESSAGES.find((name) => isRecord(fields[name]));
  if (!kind) throw new CardError(`${where} is ${quote(message)}, which has none of ${MESSAGES.join(', ')}.`);
  const dialect = /^v?(1\.0|0\.9)(\.\d+)?$/.exec(String(fields.version))?.[1] as Dialect | undefined;
  if (!dialect) throw new CardError(`${where} has the version ${quote(fields.version)}. Use "1.0" or "v0.9".`);
  return { kind, body: fields[kind] as Record<string, unknown>, dialect };
}

function applyMessage(kind: string, body: Record<string, unknown>, draft: Draft, dialect: Dialect): void {
  const reading = { ...draft, dialect };
  if (kind === 'updateDataModel') {
    draft.data = withValue(draft.data, toPath(String(body.path ?? '/')), body.value ?? undefined);
    return;
  }
  draft.data = body.dataModel ?? draft.data;
  if (body.components || kind === 'updateComponents') readComponents(body.components, reading);
  const color = isRecord(body.theme) ? body.theme.primaryColor : undefined;
  if (color !== undefined && !/^#[\da-f]{6}$/i.test(String(color))) {
    report(reading, 'theme.primaryColor', `expected a colour such as "#4b55d6", not ${quote(color)}.`);
  }
}

function readComponents(list: unknown, reading: ComponentReading): void {
  for (const raw of Array.isArray(list) ? list : [list]) {
    if (isRecord(raw) && typeof raw.id === 'string') readComponent(raw, raw.id, reading);
    else report(reading, 'components', `each needs an "id", and ${quote(raw)} has none.`);
  }
}
