import type { NetworkContent, NetworkProblem, NetworkValidation } from "@fredica/network/model";
import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { findElement, nameIn, type Place } from "../elements";
import { useTexts } from "../messages";
import { useEditing } from "./editor-context";

export function problemsAt(
  validation: NetworkValidation | undefined,
  { kind }: Place,
  id: string,
): Pick<NetworkValidation, "errors" | "warnings"> {
  const isHere = ({ element_kind, element_id }: NetworkProblem): boolean => element_kind === kind && element_id === id;
  return { errors: validation?.errors.filter(isHere) ?? [], warnings: validation?.warnings.filter(isHere) ?? [] };
}

function useSentence(network: NetworkContent): (problem: NetworkProblem) => string {
  const texts = useTexts();
  return (problem) =>
    texts.problem(problem, nameIn(network, problem), problem.from ? nameIn(network, problem.from) : "");
}

interface ProblemListProps extends Pick<NetworkValidation, "errors" | "warnings"> {
  /** Each then leads to its element. */
  isLinked?: boolean;
}

export function ProblemList({ errors, warnings, isLinked }: ProblemListProps): ReactNode {
  const { network, select } = useEditing();
  const sentenceOf = useSentence(network);
  if (errors.length + warnings.length === 0) return null;
  return (
    <ul className="fr-network-problems">
      {[...errors, ...warnings].map((problem, place) => (
        <li key={problem.message} data-tone={place < errors.length ? "danger" : "warning"}>
          {place < errors.length ? <CircleAlert /> : <TriangleAlert />}
          {isLinked ? (
            <button
              type="button"
              className="fr-row-link"
              onClick={() => select(findElement(network, problem.element_kind, problem.element_id))}
            >
              {sentenceOf(problem)}
            </button>
          ) : (
            <span>{sentenceOf(problem)}</span>
          )}
        </li>
      ))}
    </ul>
  );
}
