// The parts of lowcode-engine's plugin API that we use. Its own types would bring React 16 with them.

export type Unsubscribe = () => void;

/** `save` is the page as it is stored, `serilize` (sic) as the history keeps it, and `render` as it is drawn. */
type Stage = string;

export interface EngineProp {
  remove(): void;
}

export interface EngineNode {
  readonly id: string;
  readonly componentName: string;
  readonly isLeafNode: boolean;
  readonly children: { readonly size: number; get(index: number): EngineNode | null } | null;
  exportSchema(stage: Stage): { children?: unknown };
  getProp(name: string, createIfNone: boolean): EngineProp | null;
  setPropValue(name: string, value: unknown): void;
  getExtraProp(name: string, createIfNone: boolean): EngineProp | null;
  setExtraPropValue(name: string, value: unknown): void;
  insertBefore(node: unknown, next: unknown, asDrop: boolean): void;
  remove(): void;
}

export interface EngineHistory {
  getState(): number;
  go(cursor: number): void;
  onChangeCursor(listener: () => void): Unsubscribe;
}

export interface EngineDocument {
  readonly root: EngineNode | null;
  readonly history: EngineHistory;
  readonly selection: {
    readonly selected: string[];
    selectAll(ids: string[]): void;
    onSelectionChange(listener: () => void): Unsubscribe;
  };
  getNodeById(id: string): EngineNode | null;
  exportSchema(stage: Stage): unknown;
  importSchema(schema: unknown): void;
  createNode(data: unknown): EngineNode | null;
  onChangeNodeProp(listener: () => void): Unsubscribe;
  onChangeNodeChildren(listener: () => void): Unsubscribe;
  onImportSchema(listener: () => void): Unsubscribe;
}

export interface EngineProject {
  readonly currentDocument: EngineDocument | null;
  readonly documents: EngineDocument[];
  readonly simulatorHost: {
    readonly contentWindow?: Window;
    rerender(): void;
    scrollToNode(node: EngineNode): void;
  } | null;
  onChangeDocument(listener: (document: EngineDocument) => void): Unsubscribe;
}

export interface PluginContext {
  project: EngineProject;
  material: { getAssets(): { components?: unknown[] } | undefined };
  skeleton: {
    add(config: object): unknown;
    remove(config: object): unknown;
    showPanel(name: string): void;
    hidePanel(name: string): void;
  };
  common: {
    utils: {
      executeTransaction(change: () => void, type: number): void;
      createIntl(messages: object): { getLocale(): string };
    };
  };
}
