import { usePreferences } from '../preferences/preferences.ts';
import { chinese } from './phrases-chinese.ts';

const english = {
  mode: 'Mode',
  edit: 'Edit',
  preview: 'Preview',
  tablet: 'Tablet',
  undo: 'Undo my edit',
  redo: 'Redo my edit',
  surface: 'Page editor',
  editText: 'Text on the page',
  empty: { title: 'This page is empty', detail: 'Drag a component here, or ask for something in the chat.' },
  structure: 'Layers and components',
  layers: 'Layers',
  noLayers: 'Nothing here yet',
  expand: 'Expand or collapse',
  insert: 'Insert',
  search: 'Search components',
  noMatch: 'No component matches',
  properties: 'Properties',
  theme: 'Page theme',
  noTheme: 'This page takes its look from its own platform. Select a node to edit it.',
  advanced: 'Advanced',
  selected: (count: number): string => `${count} selected`,
  duplicate: 'Duplicate',
  remove: 'Delete',
  lock: 'Lock against the agent',
  locked: 'Locked. You can edit it, and the agent cannot.',
  covered: 'Inside a locked node. You can edit it, and the agent cannot.',
  unset: 'Default',
  pickColor: 'Pick a colour',
  asCode: (name: string): string => `Write as code: ${name}`,
  item: 'Item',
  add: 'Add',
  addTo: (name: string): string => `Add to ${name}`,
  removeItem: (name: string): string => `Remove ${name}`,
  refused: (detail: string): string => `Not changed: ${detail}`,
  kept: 'Part of that edit stays, because later work depends on it.',
  stalled: 'Not saved yet. Trying again…',
  changed: (count: number): string => `${count} changed`,
  clearChanged: 'Clear the highlights',
  versions: {
    hand: 'You',
    undo: 'You undid a turn',
    restore: 'You restored a version',
    current: 'Current',
    view: 'View',
    viewing: 'Earlier version',
    restoreThis: 'Restore',
    back: 'Back to current',
    none: { title: 'No changes yet', detail: 'Each turn and each run of your own edits is kept here as a version.' },
  },
  /** Names that are not listed are shown as they are written in markup. */
  materials: {} as Record<string, string>,
  props: { className: 'Class', condition: 'Show if', loop: 'Repeat for', href: 'Link', src: 'Source' } as Record<
    string,
    string
  >,
};

export type EditorText = typeof english;

export function useEditorText(): EditorText {
  return usePreferences().language === 'zh' ? chinese : english;
}
