import { type ReactNode, use, useLayoutEffect } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { EnlistFieldContext } from '../parts/form-controls.ts';
import { fieldProps, LabelledInput } from '../parts/labelled-input.tsx';

const thumb =
  'width: 16px; height: 16px; border: 2px solid var(--m-accent); border-radius: 50%; background: var(--m-surface);';

export const field = defineMaterial({
  name: 'Field',
  description: 'Input',
  props: fieldProps,
  children: 'none',
  Component(props): ReactNode {
    const enlist = use(EnlistFieldContext);
    useLayoutEffect(() => enlist?.(), [enlist]);
    return <LabelledInput {...props} />;
  },
  css: `
    .m-field { display: grid; align-content: start; gap: 6px; width: 100%; font-size: 15px; text-align: start; }
    :is(.m-page, .m-section) > .m-field { max-width: 560px; align-self: var(--m-align); }
    .m-row > .m-field { flex: 1 1 200px; }
    .m-field > label { font-size: 14px; font-weight: 550; }
    .m-field > label span { color: var(--m-muted); font-weight: 400; }
    .m-field > p, .m-field small { grid-column: 1 / -1; color: var(--m-muted); font-size: 13.5px; line-height: 1.4; }
    .m-field > [role='alert'] { color: var(--m-danger); }
    .m-control {
      width: 100%;
      height: var(--m-control-height, 42px);
      padding: 6px 12px;
      border: 1px solid var(--m-border-strong);
      border-radius: min(var(--m-radius), 14px);
      background: var(--m-surface);
      color: var(--m-page-text);
      font: inherit;
      transition: border-color 0.15s, box-shadow 0.15s;
    }
    .m-control::placeholder, .m-control:is([type='date'], [type='time'])[value='']:not(:focus),
    select.m-control:has([value='']:checked), .m-select svg { color: var(--m-page-muted); }
    .m-control:focus { border-color: var(--m-ink); outline: 3px solid color-mix(in srgb, var(--m-ink) 20%, transparent); outline-offset: 0; }
    .m-control[aria-invalid='true'] { --m-ink: var(--m-danger); border-color: var(--m-danger); }
    textarea.m-control { height: auto; min-height: 42px; resize: vertical; }
    .m-select { display: grid; align-items: center; }
    .m-select > * { grid-area: 1 / 1; }
    .m-select select { appearance: none; padding-block: 0; padding-inline-end: 36px; }
    .m-select svg { justify-self: end; margin-inline-end: 13px; pointer-events: none; }
    .m-field :is([type='radio'], [type='checkbox']) {
      appearance: none;
      display: grid;
      flex: none;
      place-content: center;
      width: 18px;
      height: 18px;
      margin-block: calc((1lh - 18px) / 2);
      border: 1px solid color-mix(in srgb, var(--m-text) 45%, transparent);
      border-radius: min(var(--m-radius), 5px);
      color: var(--m-on-accent);
      font: inherit;
      cursor: pointer;
      &[aria-invalid='true'] { border-color: var(--m-danger); }
      &:checked { border-color: var(--m-accent); background: var(--m-accent); }
      &[type='radio'] { border-radius: 50%; }
      /* Borders, because forced colours remove backgrounds. */
      &[type='radio']:checked::before { content: ''; border: 3px solid; border-radius: 50%; }
      &[type='checkbox']:checked::before { content: ''; width: 6px; height: 10px; margin-top: -2px; border: solid; border-width: 0 2px 2px 0; rotate: 45deg; }
    }
    .m-choices { display: flex; flex-wrap: wrap; gap: 8px 22px; padding: 0; border: 0; }
    .m-choices:has(small) { flex-direction: column; }
    .m-choices label { display: flex; gap: 8px; }
    .m-choices small { display: block; }
    .m-slider { display: flex; align-items: center; gap: 12px; }
    .m-slider input {
      appearance: none;
      flex: 1;
      height: 24px;
      background: linear-gradient(90deg, var(--m-accent) var(--m-filled), var(--m-border-strong) 0) center / 100% 4px no-repeat;
      cursor: pointer;
      &::-webkit-slider-thumb { appearance: none; ${thumb} }
      &::-moz-range-thumb { ${thumb} }
    }
    .m-slider span { min-width: 3ch; font-variant-numeric: tabular-nums; text-align: end; }
    .m-field[data-type='switch'] { grid-template-columns: 1fr auto; gap: 0 24px; }
    .m-field[data-type='switch'] > p { grid-column: 1; }
    .m-field [role='switch'] {
      grid-area: 1 / 2 / span 2;
      place-content: center start;
      width: 36px;
      height: 20px;
      margin-block: 1px;
      padding: 1px;
      border-color: transparent;
      border-radius: 10px;
      background: color-mix(in srgb, var(--m-text) 35%, transparent);
      transition: background-color 0.15s;
      &[role]::before, &[role]:checked::before { content: ''; width: 0; height: 0; margin: 0; border: 8px solid; border-radius: 50%; rotate: none; transition: translate 0.15s; }
      &:not(:checked) { color: var(--m-surface); }
      &:checked::before { translate: 16px; }
    }
    .m-field[data-type='checkbox'] { grid-template-columns: auto 1fr; gap: 4px 10px; }
    .m-field[data-type='checkbox'] > input { order: -1; }
    .m-field[data-type='checkbox'] > label { font: inherit; }
    .m-field[data-type='checkbox'] > p { grid-column: 2; }
    /* iOS zooms in on a focused control whose text is under 16px. */
    @media (pointer: coarse) { .m-control { font-size: 16px; } }
  `,
});
