import { messageOf } from '@mortise/agent';
import { type Dispatch, type SetStateAction, useRef, useState } from 'react';
import { useLabels } from '../labels/labels-context.ts';
import { readImage } from './read-image.ts';

export interface ImageLimits {
  /** For each image. Default 5,000,000. */
  maxBytes?: number;
  /** For each message. Default 8. */
  maxCount?: number;
}

interface Images {
  images: string[];
  setImages: Dispatch<SetStateAction<string[]>>;
  /** True while a file is being read, which a message must wait for. */
  reading: boolean;
  /** Attaches the files that it can, and answers why it left each of the others. */
  attach(files: File[]): Promise<string[]>;
}

/** The images of the message that is being written. */
export function useImages({ maxBytes = 5_000_000, maxCount = 8 }: ImageLimits): Images {
  const labels = useLabels();
  const [images, setImages] = useState<string[]>([]);
  const [reading, setReading] = useState(false);
  const unread = useRef(0);

  const attach = async (files: File[]): Promise<string[]> => {
    const taken = files.slice(0, Math.max(0, maxCount - images.length - unread.current));
    const refusals = taken.length < files.length ? [labels.tooManyImages(maxCount)] : [];
    unread.current += taken.length;
    setReading(unread.current > 0);
    for (const file of taken) {
      try {
        const image = await readImage(file, maxBytes, labels);
        setImages((others) => [...others, image]);
      } catch (error) {
        refusals.push(messageOf(error));
      }
      setReading(--unread.current > 0);
    }
    return refusals;
  };
  return { images, setImages, reading, attach };
}
