import { type ReactNode, useEffect, useState } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { Modal } from '../parts/modal.tsx';
import { Notice } from '../parts/notice.tsx';
import { useValue } from '../parts/use-value.ts';

const messageMs = 5000;

export const dialog = defineMaterial({
  name: 'Dialog',
  description: 'Modal with a button to open it; a Form closes it',
  props: {
    title: { type: 'string', required: true },
    button: { type: 'string' },
    value: { type: 'boolean', hint: 'open' },
    onChange: { type: 'function' },
  },
  children: 'any',
  Component({ root, title, button, value, onChange, children }): ReactNode {
    const [open, setOpen] = useValue(value ?? false, onChange);
    const [message, setMessage] = useState<string>();
    useEffect(() => {
      if (!message) return;
      const timer = setTimeout(() => setMessage(undefined), messageMs);
      return (): void => clearTimeout(timer);
    }, [message]);
    // A dialog that the page's state opens needs no button, unless it names one.
    const label = button ?? (value === undefined && !onChange ? title : undefined);

    function close(result?: string): void {
      setOpen(false);
      setMessage(result);
    }

    return (
      <div {...root}>
        {label && (
          <button type="button" className="m-button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
            {label}
          </button>
        )}
        <Modal open={open} title={title} onClose={close}>
          {children}
        </Modal>
        <div role="status" className="m-toast">
          {message && <Notice tone="success">{message}</Notice>}
        </div>
      </div>
    );
  },
  css: `
    .m-dialog { display: inline-block; align-self: var(--m-align); vertical-align: middle; }
    .m-row > .m-dialog { align-self: center; }
    .m-dialog:not(:has(> .m-button)) { position: absolute; }
    .m-modal.m-surface { width: min(480px, 100vw - 24px); max-width: none; max-height: 84dvh; margin: 10dvh auto auto; padding: 20px 24px 24px; box-shadow: 0 24px 64px -12px rgb(0 0 0 / 0.35); font: 400 15px / 1.6 var(--m-font); }
    .m-modal::backdrop { background: rgb(8 9 12 / 0.45); }
    .m-modal > .m-title { margin-bottom: 16px; padding-inline-end: 28px; font-size: 17px; }
    .m-modal > .m-icon-button { position: absolute; inset: 17px 16px auto auto; }
    .m-modal .m-form-actions { justify-content: end; }
    .m-toast { position: fixed; inset: auto 16px 24px; z-index: 20; width: fit-content; margin-inline: auto; }
    .m-toast > .m-alert { background: var(--m-surface); box-shadow: 0 8px 28px -6px rgb(0 0 0 / 0.25); }
    @media (prefers-reduced-motion: no-preference) {
      .m-modal, .m-toast > * { transition: opacity 0.15s, translate 0.15s; @starting-style { opacity: 0; translate: 0 6px; } }
    }
  `,
});
