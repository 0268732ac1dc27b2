import type { Catalog } from '@mortise/pages';
import { commonProps } from './definition/common-props.ts';
import * as materials from './materials/index.ts';
import { themeTokens } from './theme/tokens.ts';

const guidance = `A page is usually Navbar, Hero, Sections, Footer; an app is Header, then Stats, Charts, Table, maybe in a Shell. \
Plans, Features, Cards, Quotes, Stats and Charts go in a Grid. Use 'single quotes' in markup. \
Everything is styled and responsive: use props and theme, and style (a CSS object) only for what they cannot do.
Page code is JavaScript with state, setState(patch), methods by name, loop item and index, timers, \
lifeCycles onMounted and onUnmounted, and navigate('Page name'), as href="page:Page name" does. \
dataSource {key:{table,fields?,where?,search?,sort?,limit?,allow?:['add','update','remove'],read?:false}} gives \
data.key.{rows,total,loading,add(values),update(id,values),remove(id)}. await workflows.run('Name',input) gives its response. There is no network, storage or alert. \
Remote images show once the user allows their host.`;

/** The built-in materials as plain data, for validation and for the model. */
export const catalog: Catalog = {
  materials: Object.values(materials).map((material) => material.definition),
  essentials: [
    ...['Navbar', 'Hero', 'Section', 'Footer', 'Grid', 'Stack', 'Card', 'Feature', 'Plan', 'Quote', 'Faq'],
    ...['Heading', 'Text', 'Badge', 'List', 'Image', 'Button', 'Form', 'Field'],
  ],
  commonProps,
  theme: themeTokens,
  guidance,
};
