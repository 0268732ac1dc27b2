import { createContext, memo, type ReactNode, use, useCallback, useState, useSyncExternalStore } from 'react';
import type { RenderableMaterial } from '../definition/define-material.ts';
import * as builtIn from '../materials/index.ts';
import { LanguageContext } from '../parts/phrases.ts';
import { describeError, type Scope } from './evaluate.ts';
import { drawForeignNode } from './foreign-node.tsx';
import { guardHandlers } from './guard-handlers.ts';
import { type FlatNode, type NodeStore, rootKey } from './node-store.ts';
import type { PageCode } from './page-code.ts';
import {
  resolveChildren,
  resolveCondition,
  resolveContents,
  resolveLoop,
  resolveProps,
  resolveRoot,
  type Surroundings,
} from './resolve-node.tsx';
import { FaultBoundary, StandIn } from './stand-in.tsx';

export interface RunningPage {
  store: NodeStore;
  code: PageCode;
  /** Its `Button` or `Text` is another platform's, whatever we have of that name. */
  isForeign?: boolean;
}

export const RunningPageContext = createContext<RunningPage>(undefined as never);

const materials = new Map(Object.values(builtIn).map((material) => [material.definition.name, material]));

const pageMaterial: RenderableMaterial = {
  definition: { name: 'Page', description: 'The root', children: 'any' },
  css: '',
  Component: ({ root, children }): ReactNode => <div {...root}>{children}</div>,
};

const foreignPageMaterial = { ...pageMaterial, definition: { ...pageMaterial.definition, name: 'Foreign' } };

const neverChanges = (): (() => void) => (): void => {};
const noVersion = (): number => 0;

function renderNode(key: string, scope: Scope): ReactNode {
  return <NodeView key={key} nodeKey={key} scope={scope} />;
}

/** Draws again only when its own node changes, or the page's state does and the node has code in it. */
export const NodeView = memo(function NodeView({ nodeKey, scope }: { nodeKey: string; scope: Scope }): ReactNode {
  const { store, code, isForeign } = use(RunningPageContext);
  const around = { scope, language: use(LanguageContext), renderNode };
  const subscribe = useCallback((listener: () => void) => store.subscribe(nodeKey, listener), [store, nodeKey]);
  const read = (): FlatNode | undefined => store.get(nodeKey);
  const node = useSyncExternalStore(subscribe, read, read);
  const version = node?.dynamic ? code.version : noVersion;
  useSyncExternalStore(node?.dynamic ? code.subscribe : neverChanges, version, version);
  if (!node) return null;

  const [root, named] = isForeign ? [foreignPageMaterial] : [pageMaterial, materials.get(node.componentName)];
  const material = nodeKey === rootKey ? root : named;
  try {
    return code
      .draw(() => resolveLoop(node, around))
      .map((scope, index) => <Instance key={index} node={node} material={material} around={{ ...around, scope }} />);
  } catch (error) {
    // Another platform's loop may use what only that platform has. One turn of it still shows what is there.
    if (isForeign) return <Instance node={node} material={material} around={around} />;
    return <StandIn node={node} fault={describeError(error)} />;
  }
});

interface InstanceProps {
  node: FlatNode;
  material: RenderableMaterial | undefined;
  around: Surroundings;
}

function Instance({ node, material, around }: InstanceProps): ReactNode {
  const { code, isForeign } = use(RunningPageContext);
  // Kept with its node, so that editing the node clears it.
  const [fault, setFault] = useState<{ node: FlatNode; message: string }>();

  function draw(): ReactNode {
    if (!resolveCondition(node, around)) return null;
    if (!material) return <FaultBoundary node={node}>{drawForeignNode(node, around)}</FaultBoundary>;

    const { definition, Component } = material;
    const props = guardHandlers(resolveProps(node, definition.props ?? {}, around), code, around.scope, (message) =>
      setFault(message === undefined ? undefined : { node, message }),
    );
    const root = resolveRoot(node, definition.name, around);
    if (fault?.node === node) root['data-error'] = fault.message;
    return (
      <FaultBoundary node={node}>
        <Component {...props} root={root}>
          {resolveChildren(node.children, around)}
        </Component>
      </FaultBoundary>
    );
  }

  try {
    return code.draw(draw);
  } catch (error) {
    if (isForeign) return <FaultBoundary node={node}>{code.draw(() => drawForeignNode(node, around))}</FaultBoundary>;
    return (
      <StandIn node={node} fault={describeError(error)}>
        {resolveContents(node, around)}
      </StandIn>
    );
  }
}
