import type { Page } from '@mortise/pages';
import { CornerDownRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { isBlank } from '../pages/page-state.ts';
import { useText } from '../preferences/preferences.ts';

/** What an empty conversation shows: requests to start from, for a blank page or for one with content. */
export function Suggestions({ page, onPick }: { page: Page; onPick(request: string): void }): ReactNode {
  const { chat } = useText();
  const { title, detail, requests } = isBlank(page) ? chat.start : chat.refine;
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
