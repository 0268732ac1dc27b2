import { isRecord } from '../../json/values.ts';

export function toText(value: unknown): string {
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');
}

/** A number field holds text, so text that is a number counts. */
export function toNumber(value: unknown): number | undefined {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : undefined;
}

/** In v1.0 a condition may be a `{ valid, message }`. */
export function toBoolean(value: unknown): boolean {
  return Boolean(isRecord(value) && 'valid' in value ? value.valid : value);
}

export function toList(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return value === undefined || value === null || value === '' ? [] : [value];
}
