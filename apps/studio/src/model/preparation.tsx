import { Problem } from '@mortise/chat';
import type { ModelStatus } from '@mortise/server/api';
import type { ReactNode } from 'react';
import { useText } from '../preferences/preferences.ts';

/** A model on its way, or why it did not arrive, with `children` as the remedy. Nothing once it is ready. */
export function Preparation({ status, children }: { status: ModelStatus; children?: ReactNode }): ReactNode {
  const text = useText().model;
  if (status.state === 'failed') {
    return (
      <Problem title={text.failed} detail={status.error}>
        {children}
      </Problem>
    );
  }
  if (status.state !== 'preparing') return null;

  const { step = 'engine', done = 0, total = 0 } = status.progress ?? {};
  return (
    <div className="preparation">
      <p>
        {text.step[step]}
        {step === 'download' && total > 0 && <span>{`${formatBytes(done)} / ${formatBytes(total)}`}</span>}
      </p>
      <progress aria-label={text.step[step]} value={total > 0 ? done / total : undefined} />
    </div>
  );
}

export function formatBytes(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.round(bytes / 1e6)} MB`;
}
