import type { Problem } from '@mortise/workflows';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

/** With `onShow`, each leads to its node. */
export function ProblemList({ problems, onShow }: { problems: Problem[]; onShow?(node: string): void }): ReactNode {
  if (problems.length === 0) return null;
  return (
    <ul className="problem-list">
      {problems.map(({ node, message }) => (
        <li key={`${node} ${message}`}>
          <TriangleAlert />
          <p>
            {onShow && node && (
              <button type="button" onClick={() => onShow(node)}>
                {node}
              </button>
            )}
            {message}
          </p>
        </li>
      ))}
    </ul>
  );
}
