// A workflow as React Flow's nodes and edges.
import { own, sameJson } from '@mortise/agent/documents';
import type { Status } from '@mortise/server/workflows';
import { ERROR_PORT, type Problem, type Workflow, type WorkflowNode, wiresOf } from '@mortise/workflows';
import { type Edge, type Node, type NodeHandle, Position } from '@xyflow/react';
import { allPorts, gistOf, isTrigger, namedPorts } from '../node-types.ts';
import type { Wire } from '../operations.ts';
import { NODE_HEIGHT, type Placement } from './layout.ts';

/** The side of the square round a port that takes the pointer. */
export const PORT_SIZE = 20;

export type CardPort = { name: string; x: number; y: number; state: 'wired' | 'ended' | 'open' };

export type CardNode = Node<{
  type: string;
  name?: string;
  gist: string;
  ports: CardPort[];
  problem?: Problem;
  /** `skipped` is for a node that a run did not reach. */
  status?: Status | 'skipped';
  isChanged: boolean;
}>;

export type WireEdge = Edge<{ wire: Wire; lane?: number; isTaken: boolean }>;

/** How far a run has come. */
export interface Progress {
  statuses: Record<string, Status>;
  /** By node, the ports that it left by, where they are known. */
  ports?: Map<string, Set<string | undefined>>;
}

export interface Scene {
  workflow: Workflow;
  selection: string[];
  problems?: Problem[];
  changed?: string[];
  progress?: Progress;
  /** Kept in view while no node is selected. */
  focus?: string;
}

export function cardsOf(scene: Scene, layout: Map<string, Placement>): CardNode[] {
  const { workflow, progress } = scene;
  const problems = new Map(scene.problems?.toReversed().map((problem) => [problem.node, problem]));
  const [selected, changed] = [new Set(scene.selection), new Set(scene.changed)];
  return workflow.nodes.map((node) => {
    const { id, type, name } = node;
    const { x, y, width } = layout.get(id) as Placement;
    const ports = portsOn(node, width);
    const status = own(progress?.statuses, id) ?? (progress?.ports && 'skipped');
    const size = { width, height: NODE_HEIGHT };
    return {
      ...{ id, type: 'card', position: { x, y }, zIndex: 1, ...size, measured: size, selected: selected.has(id) },
      // Given these, React Flow need not draw a node to know where its wires end.
      handles: [...ports.map(handleOf), ...(isTrigger(node) ? [] : [inlet(width)])],
      data: { type, name, gist: gistOf(node), ports, problem: problems.get(id), status, isChanged: changed.has(id) },
    };
  });
}

function portsOn(node: WorkflowNode, width: number): CardPort[] {
  const share = width / namedPorts(node).length;
  return allPorts(node).map((name, index) => {
    const targets = own(node.next, name);
    const at = name === ERROR_PORT ? { x: width, y: NODE_HEIGHT / 2 } : { x: share * (index + 0.5), y: NODE_HEIGHT };
    return { name, ...at, state: targets?.length ? 'wired' : targets ? 'ended' : 'open' };
  });
}

function handleOf({ name, x, y }: CardPort): NodeHandle {
  const position = name === ERROR_PORT ? Position.Right : Position.Bottom;
  const square = { x: x - PORT_SIZE / 2, y: y - PORT_SIZE / 2, width: PORT_SIZE, height: PORT_SIZE };
  return { id: name, type: 'source', position, ...square };
}

function inlet(width: number): NodeHandle {
  return { type: 'target', position: Position.Top, x: width / 2, y: 0, width: 0, height: 0 };
}

export function wireId({ from, port, to }: Wire): string {
  return `${from} ${to} ${port}`;
}

export function edgesOf({ workflow, progress }: Scene, layout: Map<string, Placement>, chosen?: Wire): WireEdge[] {
  const reached = (id: string): boolean => own(progress?.statuses, id) !== undefined;
  return workflow.nodes.flatMap((node) => {
    const from = node.id;
    const ports = portsOn(node, layout.get(from)?.width ?? 0);
    const wires = wiresOf(node);
    return wires.map(({ port, to }) => {
      const id = wireId({ from, port, to });
      // Live status names no ports, so then a wire is marked only if its node can have left by no other.
      const leftBy = progress?.ports
        ? progress.ports.get(from)?.has(port)
        : wires.every((other) => other.port === port || !reached(other.to));
      const isTaken = Boolean(reached(from) && reached(to) && (leftBy || port === 'each'));
      const lane = layout.get(from)?.lanes.get(to);
      const start = ports.find(({ name }) => name === port)?.x ?? 0;
      return {
        ...{ id, type: 'wire', source: from, sourceHandle: port, target: to },
        selected: chosen !== undefined && id === wireId(chosen),
        data: { wire: { from, port, to }, isTaken, lane: lane && lane - start },
      };
    });
  });
}

/** Keeps the objects that have not changed, so that React Flow redraws only the others. */
export function reuse<Element extends { id: string }>(before: Element[], after: Element[]): Element[] {
  const known = new Map(before.map((element) => [element.id, element]));
  return after.map((element) => {
    const old = known.get(element.id);
    return old && sameJson(old, element) ? old : element;
  });
}
