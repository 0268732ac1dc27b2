import * as materials from '../materials/index.ts';
import { appPartsCss } from '../parts/app-parts-css.ts';
import { linksCss } from '../parts/links.tsx';
import { checksCss } from '../parts/list-items.tsx';
import { baseCss } from '../theme/base-css.ts';
import { paletteCss } from '../theme/palette.ts';
import { presetsCss } from '../theme/tokens.ts';
import { foreignCss } from './foreign-node.tsx';
import { standInCss } from './stand-in.tsx';

const materialsCss = Object.values(materials).map((material) => material.css);
const sheets = [
  paletteCss,
  baseCss,
  linksCss,
  checksCss,
  appPartsCss,
  ...materialsCss,
  standInCss,
  foreignCss,
  presetsCss,
];

/** In a layer, so that any rule in a page's own `css` wins, however plain its selector. */
export const stylesheet = `@layer mortise {${sheets.join('')}}`;
