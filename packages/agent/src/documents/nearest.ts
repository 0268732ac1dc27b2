/** Longer names are compared by their start, which keeps a search over a large page cheap. */
const LONGEST = 32;
const MOST_LISTED = 30;

/** The few candidates that `name` is most likely a slip for, best first. */
export function nearest(name: string, candidates: Iterable<string>): string[] {
  const wanted = name.toLowerCase().slice(0, LONGEST);
  return Array.from(candidates, (candidate) => ({ candidate, score: unlikeness(wanted, candidate) }))
    .filter(({ score }) => score <= 0.5)
    .sort((a, b) => a.score - b.score)
    .slice(0, 3)
    .map(({ candidate }) => candidate);
}

/** The sentences that follow "… is not valid": the likely slips, and the whole choice if it is short. */
export function offer(name: string, candidates: readonly string[]): string {
  const near = nearest(name, candidates);
  const guess = near.length > 0 ? `Did you mean ${near.join(' or ')}? ` : '';
  const rest = candidates.length > MOST_LISTED ? `, and ${candidates.length - MOST_LISTED} more` : '';
  return `${guess}Valid: ${candidates.slice(0, MOST_LISTED).join(', ') || 'none'}${rest}.`;
}

/** From 0 for the same name to 1 for nothing in common. */
function unlikeness(wanted: string, candidate: string): number {
  const other = candidate.toLowerCase().slice(0, LONGEST);
  const share = editDistance(wanted, other) / Math.max(wanted.length, other.length, 1);
  const isPart = Math.min(wanted.length, other.length) > 2 && (other.includes(wanted) || wanted.includes(other));
  return isPart ? share / 2 : share;
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min((row[j] ?? 0) + (a[i] === b[j] ? 0 : 1), (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}
