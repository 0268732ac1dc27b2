import type { EngineDocument, PluginContext } from './engine.ts';

const CAN_REDO = 2;
/** The kind of transaction that redraws the canvas once, at its end. */
const REPAINT = 0;

/** Makes a change exactly one step of the designer's undo. One that throws leaves neither a trace nor a step. */
export function asOneStep({ common }: PluginContext, document: EngineDocument, change: () => void): void {
  const { selection } = document;
  const selected = [...selection.selected];
  const backup = JSON.stringify(document.exportSchema('serilize'));
  let failure: { error: unknown } | undefined;
  endStep(document);
  // The history looks at the page once, when the transaction ends. A throw would leave the canvas frozen.
  common.utils.executeTransaction(() => {
    try {
      change();
    } catch (error) {
      failure = { error };
      document.importSchema(JSON.parse(backup));
    }
  }, REPAINT);
  // A node that was made anew under its old id has dropped out of the selection.
  // The property pane fills in defaults for a node that it is shown, so this belongs inside the step.
  const survivors = selected.filter((id) => document.getNodeById(id));
  if (survivors.length > selection.selected.length) selection.selectAll(survivors);
  endStep(document);
  if (failure) throw failure.error;
}

/** Has the history record the page as it is, and begin a new step with the next change. */
function endStep({ root, history }: EngineDocument): void {
  // The history misses the first value that a prop gets, until something that it does watch changes.
  // It watches the list of a node's props, in which a name that starts with `!` is never saved.
  root?.getProp('!mortise', true)?.remove();
  // It merges changes that are less than a second apart, whoever made them, unless its cursor was moved in between.
  // Moving it to where it is does that and nothing else. If it is not at the end, an undo has just moved it.
  if (!(history.getState() & CAN_REDO)) history.go(Number.POSITIVE_INFINITY);
}
