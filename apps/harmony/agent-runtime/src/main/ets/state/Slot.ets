import type { Keyed } from '../dist/core';

let slotsMade = 0;

/**
 * A place in a list whose content changes. ArkUI never hands a changed item to the view of an unchanged key, which
 * stalls streamed text, and it rebuilds the view of a changed key, which flickers. So views are keyed by slot.
 */
@ObservedV2
export class Slot {
  /** Never used again: the lazy list may still hold the view of a slot that has gone. */
  readonly id: string = `${++slotsMade}`;
  readonly key: string;
  @Trace value: Keyed;
  @Trace children: Slot[] = [];

  constructor(value: Keyed) {
    this.key = value.key;
    this.value = value;
    this.children = fillSlots([], value.children ?? []);
  }

  fill(value: Keyed): void {
    if (value !== this.value) {
      this.value = value;
      this.children = fillSlots(this.children, value.children ?? []);
    }
  }
}

/** Puts each value in the slot that has its key, or in a new one. Answers `slots` itself if none came, went or moved. */
export function fillSlots(slots: Slot[], values: Keyed[]): Slot[] {
  const kept = sharedStart(slots, values.map((value: Keyed) => value.key));
  const spare = new Map<string, Slot>();
  for (const slot of slots.slice(kept)) {
    spare.set(slot.key, slot);
  }
  const filled = values.map((value: Keyed, index: number): Slot => {
    const slot = index < kept ? slots[index] : spare.get(value.key);
    if (index >= kept) {
      spare.delete(value.key);
    }
    slot?.fill(value);
    return slot ?? new Slot(value);
  });
  return kept === slots.length && kept === values.length ? slots : filled;
}

function sharedStart(slots: Slot[], keys: string[]): number {
  let count = 0;
  while (count < slots.length && slots[count].key === keys[count]) {
    count++;
  }
  return count;
}
