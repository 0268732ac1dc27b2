import { ImageIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { safeUrl } from '../parts/safe-url.ts';

export const image = defineMaterial({
  name: 'Image',
  description: 'Picture',
  props: {
    src: { type: 'string' },
    alt: { type: 'string', required: true },
    ratio: { type: { oneOf: ['16/9', '4/3', '1/1'] } },
  },
  children: 'none',
  Component({ root, src, alt = '', ratio }): ReactNode {
    const [failed, setFailed] = useState<string>();
    const url = safeUrl(src, 'image');
    return (
      <figure {...root} style={{ aspectRatio: ratio, ...root.style }}>
        {url && url !== failed ? (
          <img src={url} alt={alt} onError={() => setFailed(url)} />
        ) : (
          <div className="m-surface" role="img" aria-label={alt}>
            <ImageIcon size={26} strokeWidth={1.5} aria-hidden />
            {alt}
          </div>
        )}
      </figure>
    );
  },
  css: `
    .m-image { width: 100%; border-radius: var(--m-surface-radius); }
    .m-image:has(> div) { aspect-ratio: 16 / 9; max-height: 380px; }
    .m-surface .m-image { border-radius: var(--m-radius); }
    .m-image > * { width: 100%; height: 100%; }
    .m-image > img { display: block; border-radius: inherit; object-fit: cover; }
    .m-image > div {
      display: flex;
      flex-direction: column;
      align-items: center;
      justify-content: center;
      gap: 8px;
      padding: 12px;
      border-radius: inherit;
      overflow: hidden;
      background:
        radial-gradient(70% 60% at 12% 108%, var(--m-wash) 99.6%, transparent),
        radial-gradient(62% 78% at 92% 112%, var(--m-wash) 99.6%, transparent),
        linear-gradient(var(--m-wash), transparent),
        var(--m-surface);
      color: var(--m-muted);
      font-size: 13.5px;
      text-align: center;
    }
    .m-image svg { color: var(--m-ink); }
  `,
});
