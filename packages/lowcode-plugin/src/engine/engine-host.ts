import type { Commit, Snapshot } from '@mortise/agent/documents';
import {
  type Catalog,
  externalEdits,
  type Page,
  type PageOperation,
  readMaterials,
  withOriginCode,
} from '@mortise/pages';
import type { Designer, Draft } from '../agent/designer.ts';
import { drawDraft } from './draw-draft.ts';
import type { EngineDocument, PluginContext, Unsubscribe } from './engine.ts';
import { readPage } from './read-page.ts';
import { withTextInProps } from './text-in-props.ts';
import { asOneStep } from './undo-step.ts';
import { writePage } from './write-page.ts';

/** Asset packages describe these, but only the engine makes them. */
const ENGINE_PARTS = ['Leaf', 'Slot'];

/** A page of the designer, as it was when we last looked, and how it got there. */
interface Followed {
  id: string;
  page: Page;
  log: Commit<PageOperation>[];
}

/**
 * lowcode-engine's open pages as a `PageHost`. The designer's document is the truth. It is compared with our copy
 * before every read and write, and any difference is logged as a person's commit, so no edit depends on an event.
 */
export class EngineHost implements Designer {
  readonly isolatesCode = false;
  private readonly context: PluginContext;
  private readonly followed = new WeakMap<EngineDocument, Followed>();
  private materials: { components: unknown[]; catalog: Catalog } | undefined;

  constructor(context: PluginContext) {
    this.context = context;
  }

  get catalog(): Catalog {
    const components = this.context.material.getAssets()?.components ?? [];
    const known = this.materials?.components;
    if (this.materials && known?.length === components.length && known.every((item, at) => item === components[at])) {
      return this.materials.catalog;
    }
    if (components.length === 0)
      throw new Error('The designer has no components yet. Load them with material.setAssets.');
    // Descriptions hold functions and React elements too, which say nothing to a model.
    const catalog = readMaterials(JSON.stringify({ components }));
    const materials = catalog.materials.filter(({ name }) => !ENGINE_PARTS.includes(name));
    this.materials = { components: [...components], catalog: { ...catalog, materials } };
    return this.materials.catalog;
  }

  openPageId(): string | undefined {
    const { currentDocument } = this.context.project;
    return currentDocument ? this.follow(currentDocument).id : undefined;
  }

  selection(pageId: string): string[] {
    return [...this.documentOf(pageId).selection.selected];
  }

  async read(pageId: string): Promise<Snapshot<Page>> {
    const { page, log } = this.catchUp(pageId);
    return { document: page, revision: log.length };
  }

  async commitsAfter(pageId: string, revision: number): Promise<Commit<PageOperation>[]> {
    return this.catchUp(pageId).log.slice(revision);
  }

  async append(pageId: string, commit: Commit<PageOperation>, page: Page): Promise<boolean> {
    const followed = this.catchUp(pageId);
    if (commit.revision !== followed.log.length + 1) return false;
    const document = this.documentOf(pageId);
    const wanted = withOriginCode(followed.page, withTextInProps(followed.page, page, this.catalog));
    asOneStep(this.context, document, () => writePage(document, followed.page, wanted));
    // Whatever else the designer made of the batch, such as a component's initial children, is part of it.
    followed.page = readPage(document, page);
    followed.log.push({ ...commit, edits: [...commit.edits, ...externalEdits(page, followed.page)] });
    return true;
  }

  watch(pageId: string, listener: () => void): Unsubscribe {
    const document = this.findDocument(pageId);
    if (!document) return () => {};
    let timer: ReturnType<typeof setTimeout> | undefined;
    // These fire many times for one edit, and in the middle of it.
    const notice = (): void => {
      clearTimeout(timer);
      timer = setTimeout(listener);
    };
    const subscriptions = [
      document.onChangeNodeProp(notice),
      document.onChangeNodeChildren(notice),
      document.onImportSchema(notice),
      document.history.onChangeCursor(notice),
    ];
    return () => {
      clearTimeout(timer);
      for (const unsubscribe of subscriptions) unsubscribe();
    };
  }

  showDraft(pageId: string, draft: Draft | undefined): void {
    const document = this.findDocument(pageId);
    if (document) drawDraft(this.context.project, document, draft);
  }

  /** Selects a node and scrolls to it, if its page is the open one and still has it. */
  reveal(pageId: string, nodeId: string): void {
    const { currentDocument, simulatorHost } = this.context.project;
    const node = pageId === this.openPageId() && currentDocument?.getNodeById(nodeId);
    if (!node) return;
    currentDocument?.selection.selectAll([nodeId]);
    simulatorHost?.scrollToNode(node);
  }

  private catchUp(pageId: string): Followed {
    const document = this.documentOf(pageId);
    const followed = this.follow(document);
    const page = readPage(document, followed.page);
    const edits = page === followed.page ? [] : externalEdits(followed.page, page);
    if (edits.length === 0) return followed;
    followed.page = page;
    followed.log.push({ revision: followed.log.length + 1, author: { kind: 'person' }, at: Date.now(), edits });
    return followed;
  }

  private follow(document: EngineDocument): Followed {
    const followed = this.followed.get(document) ?? {
      // The log dies with the tab, so what a stored conversation read before a reload must not pass for this page.
      id: `page-${Math.random().toString(36).slice(2, 10)}`,
      page: readPage(document),
      log: [],
    };
    this.followed.set(document, followed);
    return followed;
  }

  private findDocument(pageId: string): EngineDocument | undefined {
    return this.context.project.documents.find((document) => this.followed.get(document)?.id === pageId);
  }

  private documentOf(pageId: string): EngineDocument {
    const document = this.findDocument(pageId);
    if (document) return document;
    throw new Error(`The page "${pageId}" is not open in the designer. Only the open page can be read or edited.`);
  }
}
