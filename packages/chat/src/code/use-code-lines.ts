import { useEffect, useReducer, useRef } from 'react';
import { colourSome, type Line, toLines } from './code-lines.ts';

const REMEMBERED_BLOCKS = 50;
/** The line that is being written gets its colours when it ends, or after a pause this long. */
const PAUSE_MS = 150;

/** The blocks that left the page last, so that one that scrolls back in has its colours at once. */
const remembered = new Map<string, Line[]>();
let highlighting: typeof import('./highlighter.ts') | undefined;

/** A block's lines. They come plain, and gain colours as the grammar arrives and as time allows. */
export function useCodeLines(language: string, text: string): Line[] {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const shown = useRef<{ language: string; text: string; lines: Line[] }>(undefined);
  const previous = shown.current?.language === language ? shown.current.lines : remembered.get(`${language}\n${text}`);
  const highlight = highlighting?.loadedHighlighter(language);
  const plain = toLines(text, previous ?? []);
  const growing = shown.current !== undefined && shown.current.text !== text;
  const lines = highlight ? colourSome(plain, plain.length - Number(growing), highlight) : plain;
  shown.current = { language, text, lines };

  useEffect(() => {
    if (!language || highlight) return;
    import('./highlighter.ts')
      .then(async (module) => {
        highlighting = module;
        await module.loadHighlighter(language);
        redraw();
      })
      .catch(() => {}); // Offline, the code is as readable without colours.
  }, [language, highlight]);

  useEffect(() => {
    if (!highlight || lines.at(-1)?.spans) return undefined;
    const timer = setTimeout(redraw, growing && (lines.at(-2)?.spans || lines.length === 1) ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  });

  useEffect(
    () => () => {
      const { language, text, lines } = shown.current ?? {};
      if (lines?.[0]?.spans) remembered.set(`${language}\n${text}`, lines);
      for (const key of [...remembered.keys()].slice(0, -REMEMBERED_BLOCKS)) remembered.delete(key);
    },
    [],
  );
  return lines;
}
