import { Image } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, IconButton } from '../controls/buttons.tsx';
import { DownloadButton } from '../page-files/download-button.tsx';
import type { OpenPage } from '../pages/open-page.ts';
import { ImagesDialog } from './images-dialog.tsx';
import { PublishDialog } from './publish-dialog.tsx';
import { usePublishingText } from './text.ts';
import './publishing.css';

/** What only a person may decide about a page. */
export function PageActions({ page }: { page: OpenPage }): ReactNode {
  const text = usePublishingText();
  const [dialog, setDialog] = useState<'images' | 'publish'>();
  const disabled = page.id === undefined;
  const shared = { page, path: `/pages/${encodeURIComponent(page.id ?? '')}`, onClose: () => setDialog(undefined) };
  return (
    <>
      <DownloadButton page={page} />
      <IconButton
        writes
        icon={Image}
        label={text.images.title}
        disabled={disabled}
        onClick={() => setDialog('images')}
      />
      <Button writes disabled={disabled} onClick={() => setDialog('publish')}>
        {text.publish}
      </Button>
      {dialog === 'images' && <ImagesDialog {...shared} />}
      {dialog === 'publish' && <PublishDialog {...shared} />}
    </>
  );
}

export interface PageDialogProps {
  page: OpenPage;
  /** The page's path in the API. */
  path: string;
  onClose(): void;
}
