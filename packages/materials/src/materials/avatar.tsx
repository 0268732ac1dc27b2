import { type ReactNode, useState } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { safeUrl } from '../parts/safe-url.ts';

export const avatar = defineMaterial({
  name: 'Avatar',
  description: 'Photo or initials',
  props: { name: { type: 'string', required: true }, src: { type: 'string' } },
  children: 'none',
  Component({ root, name = '', src }): ReactNode {
    const [failed, setFailed] = useState<string>();
    const url = safeUrl(src, 'image');
    const initials = String(name)
      .match(/(?<=^|\s)\S/gu)
      ?.slice(0, 2);
    return (
      <span {...root} role="img" aria-label={name}>
        {url && url !== failed ? <img src={url} alt="" onError={() => setFailed(url)} /> : initials}
      </span>
    );
  },
  css: `
    .m-avatar { display: inline-grid; flex: none; place-items: center; width: 36px; height: 36px; border-radius: 50%; overflow: clip; background: var(--m-wash); color: var(--m-ink); font-size: 13px; font-weight: 600; text-transform: uppercase; vertical-align: middle; }
    .m-avatar img { width: 100%; aspect-ratio: 1; object-fit: cover; }
  `,
});
