import { CornerDownRight } from 'lucide-react';
import type { ReactNode } from 'react';

export interface Starters {
  title: string;
  detail: string;
  requests: string[];
}

/** What an empty conversation shows: requests to start from. */
export function Suggestions({
  title,
  detail,
  requests,
  onPick,
}: Starters & { onPick(request: string): void }): ReactNode {
  return (
    <div className="suggestions">
      <h2>{title}</h2>
      <p>{detail}</p>
      {requests.map((request) => (
        <button key={request} type="button" onClick={() => onPick(request)}>
          <CornerDownRight />
          {request}
        </button>
      ))}
    </div>
  );
}
