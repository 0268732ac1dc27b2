import { util } from '@kit.ArkTS';
import type { Decode } from '../dist/core';

// Given nothing, the platform's decoder and encoder both answer undefined.

export function newDecoder(fatal: boolean): Decode {
  const decoder = util.TextDecoder.create('utf-8', { fatal: fatal });
  return (bytes: Uint8Array, more: boolean): string =>
    bytes.length === 0 ? '' : decoder.decodeToString(bytes, { stream: more });
}

export function encode(text: string): Uint8Array {
  return text === '' ? new Uint8Array(0) : new util.TextEncoder().encodeInto(text);
}
