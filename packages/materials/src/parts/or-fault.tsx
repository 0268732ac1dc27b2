import type { ReactNode } from 'react';

/** What `draw` gives, or in its place why the node's props make no sense. The node keeps its state either way. */
export function orFault(draw: () => ReactNode): ReactNode {
  try {
    return draw();
  } catch (error) {
    return (
      <div className="m-stand-in">
        <small role="alert">{(error as Error).message}</small>
      </div>
    );
  }
}
