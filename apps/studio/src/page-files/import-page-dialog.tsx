import type { NamedFile } from '@mortise/server/api';
import { type ReactNode, useState } from 'react';
import { FileDrop } from '../controls/file-drop.tsx';
import { FormDialog } from '../controls/form-dialog.tsx';
import { usePageFileText } from './text.ts';

const LARGEST_FILE = 20 * 2 ** 20;

/** A byte-order mark stays in the text, so that the download has it too. */
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

interface ImportPageDialogProps {
  onImport(file: NamedFile, materials?: NamedFile): Promise<void>;
  onClose(): void;
}

export function ImportPageDialog({ onImport, onClose }: ImportPageDialogProps): ReactNode {
  const text = usePageFileText();
  const [file, setFile] = useState<File>();
  const [materials, setMaterials] = useState<File>();

  async function read(chosen: File): Promise<NamedFile> {
    const { name, size } = chosen;
    if (size > LARGEST_FILE) throw new Error(text.tooLarge(name));
    const bytes = await chosen.arrayBuffer();
    try {
      return { name, text: utf8.decode(bytes) };
    } catch {
      throw new Error(text.notText(name));
    }
  }

  return (
    <FormDialog
      title={text.import}
      confirm={text.confirm}
      disabled={!file}
      onSubmit={async () => onImport(await read(file as File), materials && (await read(materials)))}
      onClose={onClose}
    >
      <p className="secondary">{text.intro}</p>
      <div className="labelled-field">
        {text.file}
        <FileDrop label={text.file} prompt={text.chooseFile} accept=".json" file={file} onFile={setFile} />
      </div>
      <div className="labelled-field">
        {text.materials}
        <FileDrop
          label={text.materials}
          prompt={text.chooseMaterials}
          accept=".json"
          file={materials}
          onFile={setMaterials}
        />
        <span className="secondary">{text.materialsHint}</span>
      </div>
    </FormDialog>
  );
}
