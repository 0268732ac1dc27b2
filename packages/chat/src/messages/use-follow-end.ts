import { type RefObject, useCallback, useLayoutEffect, useRef, useState } from 'react';

/** A reader who scrolls down to within this many pixels of a growing end has caught up with it. */
const CATCH_UP_DISTANCE = 32;

interface FollowEnd {
  /** For the scrolling element, whose first child holds the content. */
  scroller: RefObject<HTMLDivElement | null>;
  following: boolean;
  follow(): void;
}

/** Keeps the end in view as the content grows, until the reader scrolls up or opens something to read it. */
export function useFollowEnd(): FollowEnd {
  const scroller = useRef<HTMLDivElement>(null);
  const pinned = useRef(true);
  const keepUp = useRef<() => void>(undefined);
  const [following, setFollowing] = useState(true);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild) return undefined;
    let lastTop = element.scrollTop;

    // Only the reader moves the view up and away from the end: growth leaves `scrollTop` as it is.
    const notice = (): void => {
      const moved = element.scrollTop - lastTop;
      const distance = element.scrollHeight - element.clientHeight - element.scrollTop;
      if (distance <= 1 || (moved > 0 && distance <= CATCH_UP_DISTANCE)) pinned.current = true;
      else if (moved < 0) pinned.current = false;
      lastTop = element.scrollTop;
      setFollowing(pinned.current);
    };
    keepUp.current = (): void => {
      notice();
      if (pinned.current) element.scrollTop = element.scrollHeight;
      lastTop = element.scrollTop;
    };
    const sizes = new ResizeObserver(keepUp.current);
    sizes.observe(element);
    sizes.observe(element.firstElementChild);

    const holdStill = ({ target }: Event): void => {
      if ((target as Element).closest('[aria-expanded="false"]')) pinned.current = false;
    };
    const listening = new AbortController();
    element.addEventListener('scroll', notice, { signal: listening.signal });
    element.addEventListener('click', holdStill, { signal: listening.signal });
    return () => {
      sizes.disconnect();
      listening.abort();
    };
  }, []);

  // Content that shrank and grew again between two looks would have moved the view up, as a reader does.
  useLayoutEffect(() => keepUp.current?.());

  const follow = useCallback((): void => {
    pinned.current = true;
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
    keepUp.current?.();
  }, []);
  return { scroller, following, follow };
}
