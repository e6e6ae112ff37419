import type { ResumeOptions, Run } from "@fredica/core";
import { quote } from "@fredica/core/internal";
import { Refusal } from "../refusal";
import { parseJsonArgument } from "./json-arguments";

export interface SettleOptions {
  happened?: string[];
  notHappened?: string[];
  receipt?: string;
}

interface Effect {
  node_id: string;
  key: string;
}

/** The effects that were begun and never confirmed, in nodes that a resume would run again. */
export function uncertainEffects({ nodes }: Run): Effect[] {
  return nodes.flatMap(({ node_def_id, status, effects }) =>
    (status === "completed" ? [] : effects).flatMap(({ key, status }) =>
      status === "uncertain" ? { node_id: node_def_id, key } : [],
    ),
  );
}

export const nameOfEffect = ({ node_id, key }: Effect): string => `${node_id}:${key}`;

export function settlementsFor(
  run: Run,
  { happened = [], notHappened = [], receipt }: SettleOptions,
): ResumeOptions["settle"] {
  if (receipt !== undefined && happened.length !== 1) {
    throw new Refusal("invalid_arguments", "--receipt goes with exactly one --happened.");
  }
  if (happened.length + notHappened.length === 0) return undefined;
  const uncertain = uncertainEffects(run);
  const find = (name: string): Effect => {
    const [effect, ...others] = uncertain.filter((each) => each.node_id === name || nameOfEffect(each) === name);
    if (effect && others.length === 0) return effect;
    const names = uncertain.slice(0, 20).map((each) => quote(nameOfEffect(each)));
    const fix = names.length > 0 ? `Give one of ${names.join(", ")}.` : "The run has none.";
    throw new Refusal("invalid_arguments", `${quote(name)} does not name one uncertain effect. ${fix}`);
  };
  const given = receipt === undefined ? {} : { receipt: parseJsonArgument("--receipt", receipt) };
  return [
    ...happened.map((name) => ({ ...find(name), happened: true, ...given })),
    ...notHappened.map((name) => ({ ...find(name), happened: false })),
  ];
}
