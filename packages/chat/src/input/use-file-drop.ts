import { type RefObject, useEffect, useEffectEvent, useState } from 'react';

/** Takes files that are dropped anywhere on the chat around `inside`. Answers whether some hover over it now. */
export function useFileDrop(inside: RefObject<HTMLElement | null>, onFiles?: (files: File[]) => void): boolean {
  const [hovering, setHovering] = useState(false);
  const enabled = onFiles !== undefined;
  const handle = useEffectEvent((event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setHovering(event.type === 'dragover');
    if (event.type === 'drop') onFiles?.([...event.dataTransfer.files]);
  });

  useEffect(() => {
    const target = inside.current?.closest<HTMLElement>('.mortise-chat') ?? inside.current;
    if (!target || !enabled) return undefined;
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      target.addEventListener(type, (event) => handle(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, [inside, enabled]);
  return hovering;
}
