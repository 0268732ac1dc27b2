import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../controls/icon-button.tsx';
import { useLabels } from '../labels/labels-context.ts';

/** The images that will go with a message, each with a button that takes it off. */
export function Thumbnails({ images, onChange }: { images: string[]; onChange(images: string[]): void }): ReactNode {
  const labels = useLabels();
  return images.map((source, index) => (
    <div key={index} className="mortise-thumbnail">
      <img src={source} alt={labels.image(index + 1)} />
      <IconButton label={labels.removeImage(index + 1)} onClick={() => onChange(images.toSpliced(index, 1))}>
        <X />
      </IconButton>
    </div>
  ));
}
