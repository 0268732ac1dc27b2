import type { Keyed } from '../dist/core';
import { fillSlots, Slot } from './Slot';

/** With more rows than this coming or going, the list is told once to read them all again. */
const MOST_NOTICES = 40;

/** Feeds a `LazyForEach`. It is told only of rows that come and go: a row that changes redraws itself. */
export class RowSource implements IDataSource {
  private slots: Slot[] = [];
  private listeners: DataChangeListener[] = [];

  totalCount(): number {
    return this.slots.length;
  }

  getData(index: number): Slot {
    return this.slots[index];
  }

  registerDataChangeListener(listener: DataChangeListener): void {
    this.unregisterDataChangeListener(listener);
    this.listeners.push(listener);
  }

  unregisterDataChangeListener(listener: DataChangeListener): void {
    this.listeners = this.listeners.filter((other: DataChangeListener) => other !== listener);
  }

  /** A listener may read the rows at any notice, so they change one at a time, in step with the notices. */
  show(rows: Keyed[]): void {
    const next = fillSlots(this.slots, rows);
    if (next === this.slots) {
      return;
    }
    const staying = new Set<Slot>(next);
    if (Math.abs(next.length - this.slots.length) > MOST_NOTICES) {
      this.slots = next;
      this.listeners.forEach((listener: DataChangeListener) => listener.onDataReloaded());
      return;
    }
    for (let index = 0; index < Math.max(next.length, this.slots.length); index++) {
      while (index < this.slots.length && (index >= next.length || !staying.has(this.slots[index]))) {
        this.slots.splice(index, 1);
        this.listeners.forEach((listener: DataChangeListener) => listener.onDataDelete(index));
      }
      if (index < next.length && this.slots[index] !== next[index]) {
        this.slots.splice(index, 0, next[index]);
        this.listeners.forEach((listener: DataChangeListener) => listener.onDataAdd(index));
      }
    }
  }
}
