import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import './file-drop.css';

interface FileDropProps {
  label: string;
  /** Shown until there is a file. */
  prompt: string;
  accept: string;
  file: File | undefined;
  onFile(file: File | undefined): void;
}

export function FileDrop({ label, prompt, accept, file, onFile }: FileDropProps): ReactNode {
  return (
    <label className="file-drop">
      <FileUp />
      <span className="truncated">{file?.name ?? prompt}</span>
      <input
        type="file"
        accept={accept}
        aria-label={label}
        // So that choosing the same file again, once it is mended, counts as a change.
        onClick={({ currentTarget }) => Object.assign(currentTarget, { value: '' })}
        onChange={({ target }) => onFile(target.files?.[0] ?? file)}
      />
    </label>
  );
}
