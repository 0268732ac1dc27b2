import { useEffect, useEffectEvent, useRef } from 'react';
import { type Loaded, useLoaded } from '../../controls/use-loaded.ts';

const PAUSE_MS = 400;

/** Loads again when `news` changes, but no more than a few times a second: a loop makes news by the thousand. */
export function useFresh<Value>(load: () => Promise<Value>, news: number): Loaded<Value> {
  const loaded = useLoaded(load);
  const seen = useRef(news);
  const reloadIfStale = useEffectEvent((): void => {
    if (seen.current !== news) loaded.reload();
    seen.current = news;
  });
  useEffect(() => {
    const timer = setInterval(reloadIfStale, PAUSE_MS);
    return () => clearInterval(timer);
  }, []);
  return loaded;
}
