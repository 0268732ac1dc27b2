import { ShieldAlert } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Preformatted } from '../../controls/preformatted.tsx';
import { useCardLabels } from '../card-labels.ts';
import type { AppHost, AppRequest } from './create-bridge.ts';

/** An app chooses when it asks and how tall it is, so it could put Allow under a click that is on its way. */
const ARMING_MS = 500;

interface Pending {
  request: AppRequest;
  answer(allowed: boolean): void;
}

/** Puts an app's requests to the person one at a time, outside the frame, where the app can neither draw nor press. */
export function useConfirmation(): { confirm: AppHost['confirm']; prompt: ReactNode } {
  const [queue, setQueue] = useState<Pending[]>([]);
  const [current] = queue;

  function confirm(request: AppRequest, signal: AbortSignal): Promise<boolean> {
    return new Promise((resolve) => {
      if (signal.aborted) return resolve(false);
      const answer = (allowed: boolean): void => {
        setQueue((all) => all.filter((pending) => pending.request !== request));
        resolve(allowed);
      };
      signal.addEventListener('abort', () => answer(false));
      setQueue((all) => [...all, { request, answer }]);
    });
  }

  return { confirm, prompt: current && <Prompt key={JSON.stringify(current.request)} {...current} /> };
}

function Prompt({ request, answer }: Pending): ReactNode {
  const labels = useCardLabels();
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMING_MS);
    return () => clearTimeout(timer);
  }, []);
  const title =
    request.kind === 'tool'
      ? labels.wantsTool(request.name)
      : request.kind === 'link'
        ? labels.wantsLink
        : labels.wantsMessage;
  return (
    <div className="mortise-wait" role="alert">
      <header>
        <ShieldAlert />
        {title}
      </header>
      {request.detail !== '{}' && <Preformatted>{request.detail}</Preformatted>}
      <div className="mortise-choices">
        {/* The second half of a double click must not allow the request that is next in line. */}
        <button
          type="button"
          className="mortise-button"
          data-primary
          disabled={!armed}
          onClick={(event) => event.detail < 2 && answer(true)}
        >
          {labels.allow}
        </button>
        <button type="button" className="mortise-button" onClick={() => answer(false)}>
          {labels.decline}
        </button>
      </div>
    </div>
  );
}
