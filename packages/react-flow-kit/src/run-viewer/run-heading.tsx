import type { ReactNode } from "react";

interface RunHeadingProps {
  name: string;
  /** With it, the name is a link. */
  onOpen: (() => void) | undefined;
  status: ReactNode;
  badges: ReactNode;
  /** Its facts, each in a `span`. */
  children: ReactNode;
}

/** What is running, and how it stands. */
export function RunHeading({ name, onOpen, status, badges, children }: RunHeadingProps): ReactNode {
  return (
    <div className="fr-run-heading">
      <div className="fr-row">
        <h2>
          {onOpen ? (
            <button type="button" className="fr-run-name" onClick={onOpen}>
              {name}
            </button>
          ) : (
            name
          )}
        </h2>
        <span role="status" className="fr-row">
          {status}
        </span>
        {badges}
      </div>
      <div className="fr-run-facts">{children}</div>
    </div>
  );
}
