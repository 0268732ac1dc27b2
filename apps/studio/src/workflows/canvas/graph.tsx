import { own } from '@mortise/agent/documents';
import {
  Background,
  ConnectionLineType,
  type FinalConnectionState,
  type NodeChangeset,
  useReactFlow,
  useViewportStore,
  type XYPosition,
} from '@xyflow/react';
import { LayoutGrid, Plus, Scan, Trash2, ZoomIn, ZoomOut } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useMemo, useRef, useState } from 'react';
import { Button, IconButton } from '../../controls/buttons.tsx';
import { usePreferences } from '../../preferences/preferences.ts';
import { namedPorts } from '../node-types.ts';
import { connect, disconnect, type Port, removeNodes, tidy, type Wire } from '../operations.ts';
import { nodeTitle, useWorkflowText } from '../text/use-text.ts';
import { Card } from './card.tsx';
import { DraggableFlow, type Places } from './draggable-flow.tsx';
import { type CardNode, cardsOf, edgesOf, reuse, type Scene, type WireEdge } from './elements.ts';
import { layOut } from './layout.ts';
import { ARROWS, type Direction, neighbour } from './neighbours.ts';
import { LEAST_ZOOM, useCamera } from './use-camera.ts';
import { Wire as WirePath } from './wire.tsx';
import '@xyflow/react/base.css';
import './canvas.css';

const NODE_TYPES = { card: Card };
const EDGE_TYPES = { wire: WirePath };
const MULTI_SELECT = ['Meta', 'Control'];
const NUDGE = 16;
/** Further out than this, a card is too small to read, and is drawn as a plain shape. */
const FAR = 0.3;

/** Where a new node is wanted. */
export interface Opening {
  after?: Port;
  position?: XYPosition;
}

export interface Editing {
  edit(ops: object[]): Promise<boolean>;
  add(opening: Opening): void;
}

interface GraphProps {
  scene: Scene;
  onSelect(ids: string[]): void;
  /** Enter was pressed on the selected node. */
  onEnter(): void;
  /** Without it, the graph is only looked at. */
  editing?: Editing;
}

/** The canvas. It is one stop for the Tab key, and the arrow keys go from node to node. */
export function Graph({ scene, onSelect, onEnter, editing }: GraphProps): ReactNode {
  const text = useWorkflowText();
  const { colorScheme } = usePreferences();
  const flow = useReactFlow();
  const { workflow, selection } = scene;
  const selected = selection.length === 1 ? workflow.nodes.find(({ id }) => id === selection[0]) : undefined;
  const layout = useMemo(() => layOut(workflow), [workflow]);
  const camera = useCamera(layout, selected?.id ?? scene.focus);
  const isFar = useViewportStore(({ transform }) => transform[2] < FAR);
  const [wire, setWire] = useState<Wire>();

  const drawn = useRef({ cards: [] as CardNode[], edges: [] as WireEdge[] });
  const { cards, edges } = useMemo(() => {
    const { cards, edges } = drawn.current;
    drawn.current = { cards: reuse(cards, cardsOf(scene, layout)), edges: reuse(edges, edgesOf(scene, layout, wire)) };
    return drawn.current;
  }, [scene, layout, wire]);

  function select(ids: string[], chosen?: Wire): void {
    setWire(chosen);
    onSelect(ids);
  }

  function onNodesChange(changes: NodeChangeset<CardNode>): void {
    const picks = changes.getByType('select');
    if (picks.length === 0) return;
    const kept = selection.filter((id) => !picks.some((pick) => pick.id === id));
    select([...kept, ...picks.flatMap((pick) => (pick.selected ? pick.id : []))]);
  }

  /** What hangs from a moved node would go along with it, so that is fixed where it stands. */
  async function move(places: Places): Promise<void> {
    camera.release();
    const left = [...layout].filter(([id, { under = '' }]) => places.has(under) && !places.has(id));
    const ops = [...places, ...left].map(([id, { x, y }]) => ({
      op: 'set',
      id,
      position: { x: Math.round(x), y: Math.round(y) },
    }));
    await editing?.edit(ops);
  }

  function nudge({ x, y }: Direction): void {
    const chosen = [...layout].filter(([id]) => selection.includes(id));
    void move(new Map(chosen.map(([id, at]) => [id, { x: at.x + x * NUDGE, y: at.y + y * NUDGE }])));
  }

  /** A wire may be let go anywhere on a node. On the bare canvas, it asks for a new one. */
  function onConnectEnd(event: globalThis.MouseEvent | TouchEvent, { fromHandle, toNode }: FinalConnectionState): void {
    if (!fromHandle?.id) return;
    const after = { from: fromHandle.nodeId, port: fromHandle.id };
    const { clientX: x, clientY: y } = 'changedTouches' in event ? (event.changedTouches[0] as Touch) : event;
    const under = document.elementFromPoint(x, y);
    const to = nodeAt(under) ?? toNode?.id;
    if (to && to !== after.from) void editing?.edit(connect(workflow, { ...after, to }));
    if (to || !under?.closest('.react-flow')) return;
    const at = flow.screenToFlowPosition({ x, y });
    editing?.add({
      after,
      position: { x: Math.round(at.x - (layout.get(after.from)?.width ?? 0) / 2), y: Math.round(at.y) },
    });
  }

  function onNodeClick({ target }: MouseEvent, { id }: CardNode): void {
    const port = (target as Element).closest('.port')?.getAttribute('data-handleid');
    if (port) editing?.add({ after: { from: id, port } });
  }

  function add(): void {
    const ports = selected ? namedPorts(selected) : [];
    const port = ports.find((name) => !own(selected?.next, name)) ?? ports[0];
    editing?.add({ after: selected && port ? { from: selected.id, port } : undefined });
  }

  function remove(): void {
    void editing?.edit(wire ? disconnect(workflow, wire) : removeNodes(workflow, selection));
    setWire(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, altKey } = event;
    const withMod = event.ctrlKey || event.metaKey;
    const arrow = own(ARROWS, key);
    if (altKey || (withMod && key !== 'a')) return;
    if (withMod) select([...layout.keys()]);
    else if (arrow && shiftKey) nudge(arrow);
    else if (arrow) select([neighbour(workflow, layout, selection.at(-1), arrow) ?? selection].flat());
    else if (key === 'Delete' || key === 'Backspace') remove();
    else if (key === 'Escape') select([]);
    else if (key === 'Enter') onEnter();
    else if (key === 'a') add();
    else if (key === 'f') camera.fit();
    else return;
    event.preventDefault();
  }

  const zoom = (step: () => unknown) => (): void => {
    camera.release();
    step();
  };
  return (
    <div className="graph" data-far={isFar} data-editing={editing !== undefined}>
      <DraggableFlow
        {...{ edges, onNodesChange, onConnectEnd, onNodeClick, onKeyDown }}
        nodes={cards}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        tabIndex={0}
        aria-label={text.canvas.label}
        aria-description={text.canvas.keys}
        forceColorMode={colorScheme}
        // From far away most is in view, so there is little to leave out.
        onlyRenderVisibleElements={!isFar}
        minZoom={LEAST_ZOOM}
        maxZoom={1.5}
        panOnScroll
        zoomOnDoubleClick={false}
        nodesDraggable={editing !== undefined}
        nodesConnectable={editing !== undefined}
        nodesFocusable={false}
        edgesFocusable={false}
        disableKeyboardA11y
        deleteKeyCode={null}
        multiSelectionKeyCode={MULTI_SELECT}
        elevateEdgesOnSelect={false}
        selectNodesOnDrag={false}
        nodeDragThreshold={4}
        connectionDragThreshold={4}
        connectOnClick={false}
        connectionLineType={ConnectionLineType.SmoothStep}
        onPlaced={move}
        onEdgeClick={(_event, { data }) => editing && select([], data?.wire)}
        onPaneClick={() => select([])}
        onMove={(event) => event && camera.release()}
      >
        {!isFar && <Background gap={20} size={1.2} />}
      </DraggableFlow>
      <output className="graph-announcement">{selected && nodeTitle(selected, text)}</output>
      <div className="graph-tools">
        {editing && (
          <>
            <Button data-quiet title={`${text.canvas.add} (A)`} onClick={add}>
              <Plus />
              {text.canvas.add}
            </Button>
            <IconButton
              icon={Trash2}
              label={text.canvas.remove}
              disabled={!wire && selection.length === 0}
              onClick={remove}
            />
            <IconButton
              icon={LayoutGrid}
              label={text.canvas.tidy}
              disabled={!workflow.nodes.some(({ position }) => position)}
              onClick={() => editing.edit(tidy(workflow))}
            />
            <hr />
          </>
        )}
        <IconButton icon={ZoomOut} label={text.canvas.zoomOut} onClick={zoom(flow.zoomOut)} />
        <IconButton icon={ZoomIn} label={text.canvas.zoomIn} onClick={zoom(flow.zoomIn)} />
        <IconButton icon={Scan} label={text.canvas.fit} onClick={camera.fit} />
      </div>
    </div>
  );
}

function nodeAt(element: Element | null): string | undefined {
  return element?.closest('.react-flow__node')?.getAttribute('data-id') ?? undefined;
}
