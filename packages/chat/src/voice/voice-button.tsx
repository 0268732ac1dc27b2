import { Mic } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../controls/icon-button.tsx';
import { useLabels } from '../labels/labels-context.ts';
import type { Dictation } from './use-dictation.ts';

export function VoiceButton({ dictation: { stage, guess, start, finish } }: { dictation: Dictation }): ReactNode {
  const labels = useLabels();
  if (stage === 'unavailable') return null;
  const listening = stage === 'listening';
  return (
    <>
      <IconButton
        label={listening ? labels.finishDictation : labels.dictate}
        data-listening={listening}
        disabled={stage === 'transcribing'}
        onClick={listening ? finish : start}
      >
        <Mic />
      </IconButton>
      {stage !== 'idle' && (
        <span className="mortise-hint" role="status">
          {guess || labels[stage]}
        </span>
      )}
    </>
  );
}
