import { didYouMean, portMismatch, quote } from "@fredica/core/model";
import type { Contract } from "./contract";
import { checkFit, neverSends, type Party } from "./fit";
import { type Element, NetworkGraph, reachableFrom } from "./graph";
import type { NetworkContent } from "./network";
import { type NetworkProblem, type NetworkValidation, problemAt } from "./problems";

/** A workflow's contract, or the reason that it cannot run, or undefined if there is no such workflow. */
export type FindContract = (workflowId: string) => Contract | string | undefined;

/**
 * Every problem of a network, each with the entries that it blocks.
 * With `entryId`, only what that entry reaches is looked at.
 */
export function checkNetwork(network: NetworkContent, find: FindContract, entryId?: string): NetworkValidation {
  return new Checker(network, find).check(entryId);
}

class Checker {
  private readonly graph: NetworkGraph;
  /** By message, as several entries may lead to one problem. */
  private readonly errors = new Map<string, NetworkProblem>();
  private readonly ownProblems = new Map<Element, NetworkProblem[]>();
  private readonly contracts = new Set<Contract>();
  /** The workflows of a sender, a receiver and an entry that are known to fit. Many elements share them. */
  private readonly fitting = new Set<string>();
  private readonly uses = new Map<string, number>();

  constructor(
    private readonly network: NetworkContent,
    private readonly find: FindContract,
  ) {
    this.graph = new NetworkGraph(network);
    for (const element of this.graph.elements)
      this.uses.set(nameOf(element), (this.uses.get(nameOf(element)) ?? 0) + 1);
  }

  check(entryId: string | undefined): NetworkValidation {
    const entries = this.graph.entries
      .filter(({ id }) => entryId === undefined || id === entryId)
      .map((entry) => {
        const problems = this.problemsFrom(entry);
        for (const problem of problems) this.report(problem, entry.id);
        const isEnabled = this.network.entries[entry.index]?.enabled !== false;
        return { id: entry.id, can_start: isEnabled && problems.length === 0 };
      });

    const warnings: NetworkProblem[] = [];
    for (const element of entryId === undefined ? this.graph.elements : []) {
      if (this.ownProblems.has(element)) continue;
      for (const problem of this.problemsOf(element)) this.report(problem);
      if (element.kind !== "point") continue;
      warnings.push(problemAt(element, "unreachable", "id", "cannot be reached from any entry, so it never runs."));
    }
    return { errors: [...this.errors.values()], warnings, entries, contracts: [...this.contracts] };
  }

  private report(problem: NetworkProblem, entryId?: string): void {
    const known = this.errors.get(problem.message) ?? problem;
    this.errors.set(problem.message, known);
    if (entryId !== undefined && known.entry_ids.at(-1) !== entryId) known.entry_ids.push(entryId);
  }

  private problemsFrom(entry: Element): NetworkProblem[] {
    const reached = reachableFrom(entry);
    // These would never run, though whoever drew them expects this entry to set them off.
    const strays = this.graph.links.filter(({ index }) => this.network.links[index]?.source_id === entry.id);
    const problems = [...reached, ...strays].flatMap((element) => this.problemsOf(element));
    const origin = this.partyOf(entry);
    if (neverSends(origin)) return problems;
    for (const sender of reached) {
      for (const receiver of sender.next) {
        const workflows = JSON.stringify([sender.workflowId, receiver.workflowId, entry.workflowId]);
        if (this.fitting.has(workflows)) continue;
        const misfits = checkFit(this.partyOf(sender), this.partyOf(receiver), origin);
        if (misfits.length === 0) this.fitting.add(workflows);
        problems.push(...misfits);
      }
    }
    return problems;
  }

  private partyOf(element: Element): Party {
    const found = element.workflowId === undefined ? undefined : this.find(element.workflowId);
    if (typeof found !== "object") return { element, contract: undefined };
    this.contracts.add(found);
    return { element, contract: found };
  }

  private problemsOf(element: Element): NetworkProblem[] {
    const problems = this.ownProblems.get(element) ?? [...this.checkWiring(element), ...this.checkWorkflow(element)];
    this.ownProblems.set(element, problems);
    return problems;
  }

  private *checkWiring(element: Element): Iterable<NetworkProblem> {
    const { kind, index } = element;
    if (this.uses.get(nameOf(element)) !== 1) {
      const other = kind === "link" ? "link" : "entry or point";
      yield problemAt(element, "duplicate_id", "id", `has the same id as another ${other}. Give each its own.`);
    }
    if (kind === "point") return;

    const { target_id } = (kind === "entry" ? this.network.entries : this.network.links)[index] ?? {};
    if (element.next.length === 0 && !element.isReply) {
      const rule =
        kind === "entry" ? "It must lead to a point." : "It must lead to a point, or to an entry as a reply.";
      yield problemAt(element, "invalid_target", "target_id", this.explain("target_id", target_id, rule));
    }
    const source_id = this.network.links[index]?.source_id;
    if (kind === "link" && this.graph.station(source_id)?.kind !== "point") {
      const sentence = this.explain("source_id", source_id, "It must start at a point.");
      yield problemAt(element, "invalid_source", "source_id", sentence);
    }
  }

  private explain(field: string, id: string | undefined, rule: string): string {
    if (id === undefined) return `has no ${field}. ${rule}`;
    if (this.graph.station(id)) return `has the entry ${quote(id)} as its ${field}. ${rule}`;
    const known = [...this.graph.points, ...this.graph.entries].map((station) => station.id);
    return `has the ${field} ${quote(id)}, which does not exist.${didYouMean(id, known) || ` ${rule}`}`;
  }

  private *checkWorkflow(element: Element): Iterable<NetworkProblem> {
    const { workflowId } = element;
    if (workflowId === undefined) {
      yield problemAt(element, "workflow_missing", "workflow_def_id", "has no workflow. Choose one.");
      return;
    }
    const uses = `uses the workflow ${quote(workflowId)}, which`;
    const { contract } = this.partyOf(element);
    if (!contract) {
      const reason = this.find(workflowId);
      yield reason === undefined
        ? problemAt(element, "unknown_workflow", "workflow_def_id", `${uses} does not exist.`)
        : problemAt(element, "invalid_workflow", "workflow_def_id", `${uses} cannot run. ${reason}`);
    } else if (contract.output_schema === null) {
      if (element.next.length === 0 && !element.isReply) return;
      const sentence = `${uses} has no output to pass on. Give it one, or {} if the path is meant to end there.`;
      yield problemAt(element, "output_missing", "output", sentence);
    } else if (element.next.length > 0 && !neverSends({ element, contract })) {
      const mismatch = portMismatch(contract.output_schema, { type: "object" });
      const sentence = `${uses} ${mismatch} as its output. Inputs are filled from its fields, so name them.`;
      if (mismatch) yield problemAt(element, "output_not_object", "output", sentence);
    }
  }
}

/** Links have ids apart from those of entries and points. */
function nameOf({ kind, id }: Element): string {
  return `${kind === "link"} ${id}`;
}
