import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

/** What went wrong, why, and as `children` the buttons that may put it right. */
export function Problem({
  title,
  detail,
  children,
}: {
  title: string;
  detail?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="mortise-problem" role="alert">
      <CircleAlert />
      <div>
        <strong>{title}</strong>
        {detail && <p>{detail}</p>}
        {children && <div className="mortise-remedies">{children}</div>}
      </div>
    </div>
  );
}
