export const MOST_FAULTS = 20;

/** A batch that changed nothing, because something in it was wrong. The message says what would be valid. */
export class EditRefused extends Error {
  override readonly name = 'EditRefused';
}

export function explainFaults(faults: readonly { where: string; message: string }[]): string {
  const lines = faults.slice(0, MOST_FAULTS).map(({ where, message }) => where + message);
  const more = faults.length > MOST_FAULTS ? ['There are more faults.'] : [];
  return ['Refused; none of the operations was applied.', ...lines, ...more].join('\n');
}
