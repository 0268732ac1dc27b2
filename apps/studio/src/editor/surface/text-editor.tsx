import {
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
  useEffect,
  useRef,
  useState,
} from 'react';
import type { FrameHandle } from '../../canvas/page-frame.tsx';
import type { TextPlace } from '../../frame/editing-protocol.ts';
import type { OpenPage } from '../../pages/open-page.ts';
import { usePageState } from '../../pages/use-page-state.ts';
import { useEditorText } from '../phrases.ts';
import { askText } from './ask-frame.ts';
import { type NodeText, setText } from './node-texts.ts';

export interface EditedText extends NodeText {
  id: string;
  place: TextPlace;
}

interface TextEditorProps {
  page: OpenPage;
  frame: RefObject<FrameHandle | null>;
  edited: EditedText;
  /** Changes whenever the page may have moved under the editor. */
  scrolls: number;
  onClose(): void;
}

/** A field of the studio's, laid over the page's text in that text's style. What is typed never enters the frame. */
export function TextEditor({ page, frame, edited, scrolls, onClose }: TextEditorProps): ReactNode {
  const phrases = useEditorText();
  const { id, path, text } = edited;
  const { preview } = usePageState(page);
  const [{ box, wraps, style }, setPlace] = useState(edited.place);
  const field = useRef<HTMLTextAreaElement>(null);

  useEffect(() => {
    field.current?.focus({ preventScroll: true });
    field.current?.select();
    return () => frame.current?.post({ type: 'showText' });
  }, [frame]);
  // A new preview or a scroll moves the text.
  useEffect(() => {
    const { x, y } = edited.place.box;
    askText(frame.current, id, [text], { x: x + 1, y: y + 1 }).then((place) => place && setPlace(place));
  }, [preview, scrolls]);

  function finish(typed: string): void {
    // If the node has gone meanwhile, the refusal says so.
    const node = page.copy.node(id) ?? { componentName: '', id };
    if (typed === text || page.edits.apply([setText(node, { path, text: typed })]) || !page.copy.node(id)) onClose();
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { key, shiftKey, nativeEvent, currentTarget } = event;
    if (nativeEvent.isComposing || (key !== 'Escape' && (key !== 'Enter' || shiftKey))) return;
    event.preventDefault();
    if (key === 'Escape') currentTarget.value = text;
    currentTarget.closest<HTMLElement>('[tabindex]')?.focus();
  }

  const size = wraps ? { width: box.width } : { minWidth: box.width, whiteSpace: 'pre' };
  return (
    <textarea
      ref={field}
      className="text-editor"
      aria-label={phrases.editText}
      defaultValue={text}
      style={{ ...style, ...size, left: box.x, top: box.y } as CSSProperties}
      onKeyDown={onKeyDown}
      onBlur={(event) => finish(event.target.value)}
    />
  );
}
