import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { HTMLAttributes, ReactNode } from 'react';

const icons = { info: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

type Tone = keyof typeof icons;

export const toneProp = { type: { name: 'Tone', oneOf: Object.keys(icons) as Tone[] } };

type NoticeProps = HTMLAttributes<HTMLDivElement> & { tone?: Tone; heading?: ReactNode };

export function Notice({ tone = 'info', heading, children, ...attributes }: NoticeProps): ReactNode {
  const Shape = icons[tone];
  return (
    <div className="m-alert" {...attributes} data-tone={tone}>
      <Shape size={16} aria-hidden />
      <div>
        {heading && <strong>{heading}</strong>}
        {children}
      </div>
    </div>
  );
}

export const toneCss = `
  :is(.m-alert, .m-stat, .m-progress) {
    --m-tone: var(--m-ink);
    &[data-tone='success'] { --m-tone: var(--m-success); }
    &[data-tone='warning'] { --m-tone: var(--m-warning); }
    &[data-tone='danger'] { --m-tone: var(--m-danger); }
  }
`;
