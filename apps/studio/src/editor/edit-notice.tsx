import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useSyncExternalStore } from 'react';
import type { EditHistory } from './edit-history.ts';
import { useEditorText } from './phrases.ts';

const NOTICE_MS = 8000;
/** How a refusal places a fault within a batch, which a person never sees as one. */
const FOR_MODELS = /^Refused;.*\n|^ops\[\d+\][^:]*: /gm;

/** Says why an edit or an undo did not do all that was asked. */
export function EditNotice({ edits }: { edits: EditHistory }): ReactNode {
  const phrases = useEditorText();
  const { problem } = useSyncExternalStore(edits.store.subscribe, edits.store.getSnapshot);
  useEffect(() => {
    const timer = problem && setTimeout(() => edits.dismissProblem(), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [edits, problem]);
  if (!problem) return null;
  return (
    <div className="canvas-notice" role="alert">
      <TriangleAlert />
      <span>{problem.type === 'kept' ? phrases.kept : phrases.refused(problem.detail.replace(FOR_MODELS, ''))}</span>
    </div>
  );
}
