/** PostgreSQL refuses text with a NUL, so neither database is given one. In JSON it is escaped, and survives. */
export function storable<Value>(value: Value): Value | string {
  return typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value;
}
