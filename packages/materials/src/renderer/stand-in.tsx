import { Component, type CSSProperties, type ReactNode } from 'react';
import { describeError } from './evaluate.ts';
import type { FlatNode } from './node-store.ts';

export const standInCss = `
  .m-stand-in {
    display: grid;
    align-content: start;
    gap: 10px;
    padding: 10px 12px;
    border: 1px dashed var(--m-border-strong);
    border-radius: 8px;
    text-align: start;
  }
  .m-stand-in > small, [data-error]::after { color: var(--m-muted); font: 12px / 1.5 ui-monospace, Menlo, Consolas, monospace; }
  .m-stand-in:has(> [role='alert']) { border-color: var(--m-danger); background: color-mix(in srgb, var(--m-danger) 5%, transparent); }
  .m-stand-in > [role='alert'] { color: var(--m-danger); }
  .m-faults { position: fixed; inset: auto 12px 12px; z-index: 20; }
  .m-faults.m-stand-in:has(*) { background: var(--m-surface); }

  /* A handler's fault is hung on the node, because replacing the node would lose what was typed into it. */
  .m-page [data-error] { position: relative; z-index: 5; outline: 1px dashed var(--m-danger); outline-offset: 3px; }
  .m-page [data-error]::after {
    content: attr(data-error);
    position: absolute;
    top: calc(100% + 8px);
    left: 0;
    width: max-content;
    max-width: max(100%, 240px);
    padding: 4px 8px;
    border-radius: 6px;
    background: #b42028;
    color: #fff;
    text-align: start;
  }
`;

/** Takes the place of a node whose component is unknown or has a fault, and still shows what the node contains. */
export function StandIn({
  node,
  fault,
  columns,
  span,
  children,
}: {
  node: FlatNode;
  fault?: string;
  /** It is a row of twelve columns, or takes `span` of them. */
  columns?: boolean;
  span?: number;
  children?: ReactNode;
}): ReactNode {
  return (
    <div
      className={columns ? 'm-stand-in m-columns' : 'm-stand-in'}
      style={span ? ({ '--m-span': span } as CSSProperties) : undefined}
      data-node-id={node.id}
      data-component={node.componentName}
    >
      {fault === undefined ? (
        <small>{node.componentName}</small>
      ) : (
        <small role="alert">
          {node.componentName}: {fault}
        </small>
      )}
      {children}
    </div>
  );
}

interface BoundaryProps {
  node: FlatNode;
  children: ReactNode;
}

interface BoundaryState {
  children?: ReactNode;
  fault?: string;
}

/** Keeps a component's fault to its own node, and tries again whenever the node is drawn anew. */
export class FaultBoundary extends Component<BoundaryProps, BoundaryState> {
  override state: BoundaryState = {};

  static getDerivedStateFromError(error: unknown): BoundaryState {
    return { fault: describeError(error) };
  }

  static getDerivedStateFromProps({ children }: BoundaryProps, state: BoundaryState): BoundaryState | null {
    return children === state.children ? null : { children, fault: undefined };
  }

  override render(): ReactNode {
    const { fault } = this.state;
    return fault === undefined ? this.props.children : <StandIn node={this.props.node} fault={fault} />;
  }
}
