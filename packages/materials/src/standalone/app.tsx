import { type DataBridge, linkedPage } from '@mortise/pages';
import { type ComponentType, type Context, createContext, type ReactNode, useEffect, useState } from 'react';
import { DataContext } from '../renderer/data-context.ts';

export const NavigateContext: Context<(name: string) => void> = createContext((_name: string): void => {});

const nameInAddress = (): string | null => new URLSearchParams(location.search).get('page');

/** Shows the page that `?page=` names, or else the first. */
export function App({
  pages,
  data,
}: {
  pages: { name: string; Component: ComponentType }[];
  data: DataBridge;
}): ReactNode {
  const [wanted, setWanted] = useState(nameInAddress);

  function navigate(name: string): void {
    if (!pages.some((page) => page.name === name)) return;
    history.pushState(null, '', `?${new URLSearchParams({ page: name })}`);
    scrollTo(0, 0);
    setWanted(name);
  }

  useEffect(() => {
    const stop = new AbortController();
    const follow = (event: MouseEvent): void => {
      const name = linkedPage((event.target as Element).closest('a')?.getAttribute('href') ?? '');
      if (name === undefined) return;
      event.preventDefault();
      navigate(name);
    };
    addEventListener('click', follow, stop);
    addEventListener('popstate', () => setWanted(nameInAddress()), stop);
    return () => stop.abort();
  });

  const shown = pages.find(({ name }) => name === wanted) ?? pages[0];
  return (
    <DataContext value={data}>
      <NavigateContext value={navigate}>
        <title>{shown?.name}</title>
        {shown && <shown.Component />}
      </NavigateContext>
    </DataContext>
  );
}
