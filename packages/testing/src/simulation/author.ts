import type { Definition, DefinitionInput, Definitions, JsonObject } from "@fredica/core";
import { pick } from "../workflows/sketch";
import type { Switchboard } from "./switchboard";
import type { World } from "./world";

export const DEFINITION_ID = "workflow";

type Named = DefinitionInput & { id: string };

/** One change to a definition. Times are virtual milliseconds. */
export interface Edition {
  readonly kind: "saved" | "draft" | "deleted";
  /** For a deletion, the last that there was. */
  readonly version: number;
  readonly content: Named;
  readonly askedMs: number;
  answeredMs: number;
}

export function editionOf({ id, version }: Definition, editions: readonly Edition[]): Edition | undefined {
  return editions.find((edition) => edition.content.id === id && edition.version === version);
}

/** The same graph, in which each task gets a mark. It changes every result, so a task of another edition shows. */
function marked(definition: Named, edition: string): Named {
  const nodes = definition.nodes.map((node) =>
    node.type === "TASK" ? { ...node, payload_tpl: { ...(node.payload_tpl as JsonObject), edition } } : node,
  );
  return { ...definition, nodes, metadata: { edition } };
}

/** Saves one tenant's workflow and sub-workflows, and then changes and deletes them while their runs go on. */
export class Author {
  /** Oldest first. Each is answered before the next is asked. */
  readonly editions: Edition[] = [];
  /** The main one first. */
  private readonly originals: readonly Named[];
  private lastChange: Promise<void> = Promise.resolve();

  constructor(
    private readonly world: World,
    private readonly switchboard: Switchboard,
  ) {
    const { workflow, schedule } = world.scenario;
    const main = { ...workflow.definition, id: DEFINITION_ID, guarded: schedule !== undefined };
    this.originals = [main, ...workflow.subWorkflows];
  }

  async begin(): Promise<void> {
    for (const original of this.originals.toReversed()) await this.create(0, original);
  }

  revise(engine: number, choice: number, draft: boolean): Promise<void> {
    return this.inTurn(() =>
      this.change(engine, pick(this.originals, choice), draft ? "draft" : "saved", (definitions, request, version) =>
        definitions.update({ ...request, expected_version: version - 1, draft }),
      ),
    );
  }

  async delete(engine: number, choice: number, goneMs: number | undefined): Promise<void> {
    const original = pick(this.originals, choice);
    await this.world.someRun(this.switchboard.tenantId, 0);
    await this.inTurn(async () => {
      await this.change(engine, original, "deleted", async (definitions, { id, request_id }) => {
        await definitions.delete(id, { request_id });
      });
      if (goneMs === undefined) return;
      await this.world.timeline.sleep(goneMs);
      await this.create(engine + 1, original);
    });
  }

  private create(engine: number, original: Named): Promise<void> {
    return this.change(engine, original, "saved", (definitions, request) => definitions.create(request));
  }

  /** Once a definition is gone for good, nothing more is changed. */
  private inTurn(job: () => Promise<void>): Promise<void> {
    this.lastChange = this.lastChange.then(() => (this.editions.at(-1)?.kind === "deleted" ? undefined : job()));
    return this.lastChange;
  }

  private async change(
    engine: number,
    original: Named,
    kind: Edition["kind"],
    call: (definitions: Definitions, request: Named & { request_id: string }, version: number) => Promise<unknown>,
  ): Promise<void> {
    const { world, editions, switchboard } = this;
    const last = editions.findLast(({ content }) => content.id === original.id)?.version ?? 0;
    const version = kind === "deleted" ? last : last + 1;
    const content = marked(original, `${switchboard.tenantId ?? "host"}/${original.id}@${version}`);
    const edition = { kind, version, content, askedMs: world.timeline.nowMs, answeredMs: Infinity };
    const request_id = `${kind}${editions.push(edition)}`;
    const saved = (await switchboard.demand(engine, request_id, ({ definitions }) =>
      call(definitions, { ...content, request_id }, version),
    )) as Definition | undefined;
    edition.answeredMs = world.timeline.nowMs;
    if (saved && saved.version !== version) {
      world.violate("a save makes one version", `${request_id} made ${saved.version}, not ${version}`);
    }
  }
}
