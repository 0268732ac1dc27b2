const LONGEST_NAME = 48;
let segmenter: Intl.Segmenter | undefined;

/** A name for an untitled page: the start of the request that it was built from. */
export function nameFromRequest(request: string): string {
  const [line = ''] = request.trim().split('\n', 1);
  const words = line.slice(0, 1000).replace(/[\s\p{Cc}]+/gu, ' ');
  segmenter ??= new Intl.Segmenter();
  const characters = Array.from(segmenter.segment(words.trim()), ({ segment }) => segment);
  if (characters.length <= LONGEST_NAME) return characters.join('');
  const lastSpace = characters.lastIndexOf(' ', LONGEST_NAME);
  return `${characters.slice(0, lastSpace > LONGEST_NAME / 2 ? lastSpace : LONGEST_NAME).join('')}…`;
}
