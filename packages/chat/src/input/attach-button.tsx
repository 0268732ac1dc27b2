import { ImagePlus } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { IconButton } from '../controls/icon-button.tsx';
import { useLabels } from '../labels/labels-context.ts';
import { IMAGE_TYPES } from './read-image.ts';

export function AttachButton({ onFiles }: { onFiles(files: File[]): void }): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton label={useLabels().attach} onClick={() => picker.current?.click()}>
        <ImagePlus />
      </IconButton>
      <input
        ref={picker}
        type="file"
        accept={IMAGE_TYPES.join()}
        multiple
        hidden
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          target.value = ''; // Or picking the same file again would do nothing.
        }}
      />
    </>
  );
}
