import type { Version } from '@mortise/pages';
import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/buttons.tsx';
import { Time } from '../controls/time.tsx';
import { useEditorText } from '../editor/phrases.ts';
import type { OpenPage } from '../pages/open-page.ts';

/** Stands in for the canvas's bar while an earlier version is on show. */
export function VersionBar({ page, version }: { page: OpenPage; version: Version }): ReactNode {
  const { versions } = useEditorText();
  function restore(): void {
    page.edits.restore(version.revision);
    page.leaveVersion();
  }
  return (
    <header className="bar version-bar">
      <History />
      <span className="truncated">{versions.viewing}</span>
      <Time at={version.at} />
      <Button onClick={() => page.leaveVersion()}>{versions.back}</Button>
      <Button writes tone="primary" onClick={restore}>
        {versions.restoreThis}
      </Button>
    </header>
  );
}
