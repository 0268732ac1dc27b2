/** Something wrong with a page. */
export interface Finding {
  /** Absent if it is the page's as a whole. */
  nodeId?: string;
  /** With the node, this tells one fault from another, so it holds no measurement. */
  problem: string;
  /** Measurements, and what to do. */
  detail?: string;
}

/** What a browser found in a page, and in that page as it would be without the turn. */
export interface Inspection {
  after: Finding[];
  before: Finding[];
}

/** The first of each fault, less those that are `known`. */
export function distinctFindings(findings: Finding[], known: Finding[] = []): Finding[] {
  const keyOf = ({ nodeId, problem }: Finding): string => `${nodeId} ${problem}`;
  const seen = new Set(known.map(keyOf));
  return findings.filter((finding) => !seen.has(keyOf(finding)) && seen.add(keyOf(finding)));
}
