import { loadStatesCss } from './data/load-states.tsx';
import { iconButtonCss } from './icon-button.tsx';
import { toneCss } from './notice.tsx';
import { panelHeadingCss } from './panel-heading.tsx';
import { swatchCss } from './series-color.ts';

/** The rules of the parts that tables, charts, forms and dialogs share. */
export const appPartsCss = [loadStatesCss, iconButtonCss, toneCss, panelHeadingCss, swatchCss].join('');
