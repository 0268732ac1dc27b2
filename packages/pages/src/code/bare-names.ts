import type { Page } from '../document/page.ts';
import { readParts } from './page-parts.ts';

const ON_THIS = ['state', 'setState', 'dataSourceMap', 'utils', 'constants', 'i18n'];

/** lowcode-engine puts nothing in scope, and draws a blank for `state.total` with only a line in the console. */
export function bareNameFaults(page: Page): string[] {
  const methods = Object.keys(page.methods ?? {});
  return readParts(page).flatMap(({ uses, variables }) =>
    uses
      .flatMap(({ names }) => [...names])
      .flatMap((name) => {
        const fault = `This platform's code cannot see a bare ${name}. Write this.${name}`;
        if (ON_THIS.includes(name) || variables.includes(name)) return `${fault}.`;
        return methods.includes(name) ? `${fault}, or window.${name} for the browser's own.` : [];
      }),
  );
}
