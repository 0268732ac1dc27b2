import { Problem } from '@mortise/chat';
import type { RunList as Runs } from '@mortise/server/workflows';
import { History } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { Button } from '../../controls/buttons.tsx';
import { Loading, Placeholder } from '../../controls/placeholder.tsx';
import { Time } from '../../controls/time.tsx';
import { useText } from '../../preferences/preferences.ts';
import { StatusIcon } from '../node-icon.tsx';
import type { OpenWorkflow } from '../open-workflow.ts';
import { SidePanel } from '../side-panel.tsx';
import { useWorkflowText } from '../text/use-text.ts';
import { Duration } from './duration.tsx';
import { useFresh } from './use-fresh.ts';

interface RunListProps {
  open: OpenWorkflow;
  news: number;
  onOpen(runId: string): void;
  /** Absent unless the workflow is active. */
  onStart?(): void;
}

export function RunList({ open, news, onOpen, onStart }: RunListProps): ReactNode {
  const [text, common] = [useWorkflowText(), useText()];
  const [cursors, setCursors] = useState<string[]>([]);
  const cursor = cursors.at(-1);
  const read = useCallback(
    () =>
      open.api.json<Runs>(
        'GET',
        `${open.path}/runs?${new URLSearchParams({ limit: '50', ...(cursor && { cursor }) })}`,
      ),
    [open, cursor],
  );
  const { value, failure } = useFresh(read, news);
  const heading = (
    <>
      <h2>{text.runs.title}</h2>
      {onStart && (
        <Button writes onClick={onStart}>
          {text.start.now}
        </Button>
      )}
    </>
  );
  return (
    <SidePanel label={text.runs.title} heading={heading}>
      {failure ? <Problem title={common.notLoaded} detail={failure} /> : !value && <Loading />}
      {value?.runs.length === 0 && <Placeholder icon={History} {...text.runs.none} />}
      <ul className="run-list">
        {value?.runs.map((run) => (
          <li key={run.id}>
            <button type="button" onClick={() => onOpen(run.id)}>
              <StatusIcon status={run.status} />
              <span>
                <strong>{text.runs.sources[run.source]}</strong>
                <small className="truncated">{run.error?.message ?? <Duration run={run} />}</small>
              </span>
              <Time at={run.startedAt} />
            </button>
          </li>
        ))}
      </ul>
      {(cursor || value?.next) && (
        <section className="side-by-side">
          <Button disabled={!cursor} onClick={() => setCursors(cursors.slice(0, -1))}>
            {text.runs.newer}
          </Button>
          <Button disabled={!value?.next} onClick={() => setCursors([...cursors, value?.next ?? ''])}>
            {text.runs.older}
          </Button>
        </section>
      )}
    </SidePanel>
  );
}
