import type { ChatLabels } from '../labels/english.ts';

/** The kinds that every provider with vision takes. */
export const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/webp', 'image/gif'];

/** An image as a `data:` URL. It is decoded first, because a broken one would fail every later turn too. */
export async function readImage(file: File, maxBytes: number, labels: ChatLabels): Promise<string> {
  if (file.size > maxBytes) throw new Error(labels.imageTooLarge(file.name, Number((maxBytes / 1e6).toPrecision(2))));
  const bitmap = IMAGE_TYPES.includes(file.type) && (await createImageBitmap(file).catch(() => undefined));
  if (!bitmap) throw new Error(labels.notAnImage(file.name));
  bitmap.close();
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
