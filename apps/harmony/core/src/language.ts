import { type CardLabels, type ChatLabels, chineseLabels, englishLabels, labelsFor } from '@mortise/chat/presentation';
import type { Words } from './api.js';

/** A device has one language at a time. */
export let labels: ChatLabels = englishLabels;
export let cardLabels: CardLabels = labelsFor(labels.locale);

export function useLanguage(tag: string): Words {
  labels = /^zh/i.test(tag) ? chineseLabels : englishLabels;
  cardLabels = labelsFor(labels.locale);
  return labels;
}
