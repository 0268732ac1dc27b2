import { Problem, useAttempt } from '@mortise/chat';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from '../controls/buttons.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { saveFile } from '../controls/save-file.ts';
import type { OpenPage } from '../pages/open-page.ts';
import { usePageFileText } from './text.ts';

export function DownloadButton({ page }: { page: OpenPage }): ReactNode {
  const text = usePageFileText();
  const { busy, failure, run } = useAttempt();
  const [isDismissed, setIsDismissed] = useState(false);
  async function download(): Promise<void> {
    setIsDismissed(false);
    await page.edits.settled();
    const file = await page.api.readPageFile(page.id as string);
    saveFile(file.name, new Blob([file.text], { type: 'application/json' }));
  }
  return (
    <>
      <IconButton
        icon={Download}
        label={text.download}
        disabled={busy || page.id === undefined}
        onClick={() => run(download)}
      />
      {failure && !isDismissed && (
        <Dialog title={text.download} look="narrow" onClose={() => setIsDismissed(true)}>
          {() => <Problem title={text.notDownloaded} detail={failure} />}
        </Dialog>
      )}
    </>
  );
}
