import { isRecord } from '../../json/values.ts';
import type { CardRenderData } from '../card.ts';
import { abridge, describeEvent } from '../card-event.ts';
import type { CardNode, InputNode, NodeOf } from './card-node.ts';
import { withoutEscapes } from './markdown-text.ts';
import { loadPatternEngine } from './pattern.ts';
import { toPointer, valueAt, withDefaults, withValue } from './pointer.ts';
import { readTemplate, type Surface } from './read-template.ts';
import { type ResolvedSurface, resolveSurface } from './resolve-surface.ts';

/** An A2UI card and what has been entered in it. A UI draws `roots`, and again after each `set`. */
export class A2uiCard {
  private readonly card: CardRenderData;
  private readonly surfaces: Surface[];
  private readonly typed = new Map<string, unknown>();
  /** For each path that the card shows, whether it ever led to a value. */
  private readonly found = new Map<string, boolean>();
  private resolved: ResolvedSurface[] = [];
  private locale: string;

  /** Without a template, the card's data is taken to be A2UI itself. Rejects with what is wrong with it. */
  static async open(card: CardRenderData, locale = 'en'): Promise<A2uiCard> {
    await loadPatternEngine(card.template ?? card.data);
    return new A2uiCard(card, locale);
  }

  /** Rejects with what is wrong with a template, whatever data it is given. */
  static async check(template: unknown): Promise<void> {
    await loadPatternEngine(template);
    readTemplate(template);
  }

  private constructor(card: CardRenderData, locale: string) {
    const { template, data } = card;
    const given = isRecord(data) ? data : { result: data };
    this.card = card;
    this.surfaces = readTemplate(template ?? data);
    if (template) for (const surface of this.surfaces) surface.data = withDefaults(given, surface.data);
    this.locale = locale;
    this.resolve();
  }

  get roots(): CardNode[] {
    return this.resolved.flatMap(({ roots }) => roots);
  }

  /** Every node, in reading order. */
  get nodes(): CardNode[] {
    return this.resolved.flatMap(({ nodes }) => nodes);
  }

  /** Works the tree out again, with dates and numbers in `locale`. */
  resolve(locale: string = this.locale): void {
    const onRead = (pointer: string, found: boolean): unknown =>
      this.found.set(pointer, found || !!this.found.get(pointer));
    this.locale = locale;
    this.resolved = this.surfaces.map((surface, index) =>
      resolveSurface(surface, String(index), { data: surface.data, locale, base: [], onRead }, this.typed),
    );
  }

  set(field: InputNode, value: InputNode['value']): void {
    const surface = this.surfaceOf(field.key);
    if (field.path) surface.data = withValue(surface.data, field.path, value);
    else this.typed.set(field.key, value);
    this.resolve();
  }

  /** The text for `handleCardEvent`, or nothing if the button fails a check or sends no event. */
  press({ key, action, problem, child }: NodeOf<'Button'>): string | undefined {
    if (!action || action.url !== undefined || problem) return undefined;
    let data = this.surfaceOf(key).data;
    const input = new Map<string, unknown>();
    for (const field of this.fields()) {
      if (field.type === 'TextField' && field.variant === 'obscured') {
        if (field.path) data = withValue(data, field.path, undefined);
        continue;
      }
      let name = field.path ? toPointer(field.path) : field.label;
      for (let count = 2; !field.path && (!name || input.has(name)); count++) name = `${field.label} ${count}`;
      const isNumber =
        field.type === 'TextField' && field.variant === 'number' && String(Number(field.value)) === field.value;
      input.set(name, isNumber ? Number(field.value) : field.value);
    }
    const within = this.nodes.filter((node) => `${node.key}.`.startsWith(`${child.key}.`));
    return describeEvent(this.card, {
      action: action.name,
      label: action.userMessage ?? (wordsOf(within) || undefined),
      context: action.context,
      item: action.itemPath && abridge(valueAt(data, action.itemPath)),
      input: input.size > 0 ? Object.fromEntries(input) : undefined,
      shown: abridge(wordsOf(this.nodes)),
    });
  }

  /** The paths that the card shows, that its data lacks and that no field fills in. */
  findDeadPaths(): string[] {
    const filled = this.fields().map(({ path = [] }) => toPointer(path));
    const isFilled = (pointer: string): boolean =>
      filled.some((other) =>
        pointer.startsWith('/') ? `${pointer}/`.startsWith(`${other}/`) && other : other.endsWith(`/${pointer}`),
      );
    return [...this.found].filter(([pointer, found]) => !found && !isFilled(pointer)).map(([pointer]) => pointer);
  }

  private surfaceOf(key: string): Surface {
    return this.surfaces[Number.parseInt(key, 10)] as Surface;
  }

  private fields(): InputNode[] {
    return this.nodes.filter((node) => 'required' in node);
  }
}

function wordsOf(nodes: CardNode[]): string {
  return nodes
    .flatMap((node) => ('text' in node && withoutEscapes(node.text)) || ('title' in node && node.title) || [])
    .join(' | ');
}
