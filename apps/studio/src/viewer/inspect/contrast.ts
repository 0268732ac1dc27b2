import type { Finding } from '@mortise/pages';
import { nodeIdAt } from '../../frame/node-elements.ts';

const COLOUR = /\b(?:rgba?|color|(?:ok)?l(?:ab|ch))\([^()]*\)/g;
/** Gradients over gradients multiply, and a few of their colours tell enough. */
const MOST_BACKDROPS = 24;

/** CSS colours painted one over another, the lowest first. */
type Stack = string[];

/** Text below WCAG's AA ratio. Over a gradient it must fail on every stop, and over a picture it is not judged. */
export function contrastFindings(container: HTMLElement): Finding[] {
  const luminanceOf = photometer();
  const backdrops = new Map<Element, Stack[]>();
  const { colorScheme } = getComputedStyle(container.firstElementChild as Element);

  function backdropsOf(element: Element | null): Stack[] {
    if (!element) return [[colorScheme === 'dark' ? '#121212' : '#fff']];
    const known = backdrops.get(element);
    if (known) return known;
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    const below = backgroundColor.startsWith('rgb(') ? [[]] : backdropsOf(element.parentElement);
    const stops = [...new Set(backgroundImage.match(COLOUR) ?? ['transparent'])];
    const layers = [...stops, ...underlayOf(element)];
    const stacks = below.flatMap((stack) => layers.map((layer) => [...stack, backgroundColor, layer]));
    backdrops.set(element, backgroundImage.includes('url(') ? [] : stacks.slice(0, MOST_BACKDROPS));
    return backdropsOf(element);
  }

  return [...container.querySelectorAll('[data-node-id] *')].filter(showsText).flatMap((element) => {
    const { color, fontSize, fontWeight, backgroundClip } = getComputedStyle(element);
    const ratios = backdropsOf(element).map((stack) => {
      const [one, other] = [luminanceOf(stack) + 0.05, luminanceOf([...stack, color]) + 0.05];
      return Math.max(one / other, other / one);
    });
    const isLarge = Number.parseFloat(fontSize) >= (Number(fontWeight) >= 700 ? 18.66 : 24);
    const [best, needed] = [Math.max(...ratios), isLarge ? 3 : 4.5];
    if (ratios.length === 0 || best >= needed || backgroundClip.includes('text')) return [];
    const detail = `Contrast is ${Math.floor(best * 10) / 10} in ${colorScheme} mode, and needs ${needed}.`;
    return { nodeId: nodeIdAt(element), problem: 'Its text is hard to read.', detail };
  });
}

/** The colours of a `::before` that is laid under an element's content, as a Hero's band is. */
function underlayOf(element: Element): string[] {
  const { position, backgroundColor, backgroundImage } = getComputedStyle(element, '::before');
  return position === 'absolute' ? [...new Set([backgroundColor, ...(backgroundImage.match(COLOUR) ?? [])])] : [];
}

function showsText(element: Element): boolean {
  return (
    [...element.childNodes].some((child) => child instanceof Text && /[\p{L}\p{N}]/u.test(child.data)) &&
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !element.closest('svg, [aria-hidden="true"], [aria-disabled="true"], :disabled, .m-stand-in')
  );
}

/** A canvas does the parsing and the blending, in whatever colour space the page was written. */
function photometer(): (stack: Stack) => number {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  const known = new Map<string, number>();
  const linear = (byte = 0): number => (byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
  return (stack) => {
    const key = stack.join();
    if (canvas && !known.has(key)) {
      for (const colour of stack) {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
      }
      const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
      known.set(key, 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue));
    }
    return known.get(key) ?? 0;
  };
}
