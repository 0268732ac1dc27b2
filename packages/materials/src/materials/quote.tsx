import type { ReactNode } from 'react';
import { defineMaterial } from '../definition/define-material.ts';

export const quote = defineMaterial({
  name: 'Quote',
  description: 'Testimonial',
  props: { author: { type: 'string' }, role: { type: 'string' } },
  children: 'text',
  Component({ root, author, role, children }): ReactNode {
    return (
      <figure {...root} className={`${root.className} m-surface`}>
        <blockquote>{children}</blockquote>
        {(author || role) && (
          <figcaption>
            {author && <span aria-hidden>{Array.from(author)[0]}</span>}
            <div>
              <strong>{author}</strong>
              {role}
            </div>
          </figcaption>
        )}
      </figure>
    );
  },
  css: `
    .m-quote { display: flex; flex-direction: column; justify-content: space-between; gap: 24px; }
    :is(.m-page, .m-section) > .m-quote { max-width: 720px; align-self: var(--m-align); font-size: clamp(17px, 2.2cqi, 21px); }
    .m-quote blockquote { text-wrap: pretty; }
    .m-quote figcaption { display: flex; align-items: center; gap: 12px; color: var(--m-muted); font-size: 14px; line-height: 1.45; }
    .m-quote strong { display: block; color: var(--m-text); font-weight: 600; }
    .m-quote figcaption > span {
      display: grid;
      flex: none;
      place-items: center;
      width: 40px;
      height: 40px;
      border-radius: 50%;
      background: var(--m-wash);
      color: var(--m-ink);
      font-weight: 600;
    }
  `,
});
