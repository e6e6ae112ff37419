import { hash } from "node:crypto";
import type { Definition, DefinitionInput, EngineApi, Problem, SavedDefinition } from "@fredica/core";
import { definitionSchema, getOwn, isObject, quote } from "@fredica/core/internal";
import { hasCode, ignoring, Refusal } from "../refusal";
import { formatProblems } from "../terminal/file-problems";
import { withFix } from "../terminal/fixes";
import { tell } from "../terminal/streams";
import { copyIdOf } from "./copy-id";
import type { DataFile } from "./data-file";
import { nodesOf, type WorkflowTree } from "./slot-files";
import { type FileProblem, InvalidFile } from "./source-text";

/** The field of a definition's `metadata` that tells what it was saved from. */
const SOURCE = "source_file";
const MOST_TRIES = 20;

interface Source {
  sha256: string;
  /** The version that the file became. Any other was saved some other way. */
  version: number;
  /** Tells apart files that have the same name and no id. */
  place: string;
}

interface SaveRules {
  idOf(file: DataFile): string;
  /** Also save over a version that came from no file. */
  replace: boolean;
}

export const AS_COPIES: SaveRules = { idOf: ({ path }) => copyIdOf(path), replace: true };

/** Checks workflow files and saves them. A file gets a new version only when it has changed. */
export class FileSaver {
  readonly warnings: FileProblem[] = [];
  private readonly saved = new Map<WorkflowTree, Definition>();

  constructor(
    private readonly engine: EngineApi,
    private readonly rules: SaveRules,
  ) {}

  /** Throws `InvalidFile`. The sub-workflows are saved, as the engine checks a slot against what it has. */
  async check(tree: WorkflowTree): Promise<DefinitionInput> {
    for (const child of tree.slots.values()) if (child) await this.save(child);
    const content = this.contentOf(tree);
    const { errors, warnings } = await this.engine.definitions.validate(content);
    const locate = (problems: Problem[]): FileProblem[] => tree.file.locate(problems.map(withFix));
    if (errors.length > 0) throw new InvalidFile(locate(errors));
    // The file may be saved under another id than its own, so only the save can tell of schedules.
    this.warnings.push(...locate(warnings.filter(({ code }) => code !== "schedule_unstartable")));
    return content as DefinitionInput;
  }

  async save(tree: WorkflowTree): Promise<Definition> {
    const known = this.saved.get(tree);
    if (known) return known;
    const content = await this.check(tree);
    // Another command may be saving the same file.
    for (let tries = 1; ; tries++) {
      try {
        const definition = await this.store(tree.file, content);
        this.warnings.push(...tree.file.locate(definition.warnings ?? []));
        this.saved.set(tree, definition);
        return definition;
      } catch (error) {
        if (tries === MOST_TRIES || !hasCode(error, "version_conflict", "definition_exists")) throw error;
      }
    }
  }

  tellWarnings(): void {
    if (this.warnings.length > 0) tell(formatProblems("warning", this.warnings.splice(0)));
  }

  private contentOf({ file: { content }, slots }: WorkflowTree): unknown {
    if (!isObject(content) || slots.size === 0) return content;
    const nodes = nodesOf(content).map((node) => {
      const child = slots.get(getOwn(node, "sub_def_id") as string);
      return child ? { ...(node as object), sub_def_id: this.rules.idOf(child.file) } : node;
    });
    return { ...content, nodes };
  }

  private async store(file: DataFile, content: DefinitionInput): Promise<SavedDefinition> {
    const { definitions } = this.engine;
    const id = this.rules.idOf(file);
    const stored = await definitions.get(id).catch(ignoring("definition_not_found"));
    const last = stored?.metadata?.[SOURCE] as Source | undefined;
    const source: Source = {
      sha256: hash("sha256", JSON.stringify(content)),
      version: (stored?.version ?? 0) + 1,
      place: copyIdOf(file.path),
    };
    const isFromFile = last !== undefined && last.version === stored?.version;
    if (stored && isFromFile && last.sha256 === source.sha256) return stored;
    const isFromThisFile = isFromFile && (id === content.id || last.place === source.place);
    if (stored && !isFromThisFile && !this.rules.replace && stored.source_type !== "system") {
      const origin = isFromFile ? "from another file" : "some other way, as in the studio";
      const message = `The workflow ${quote(id)} was last saved ${origin}. Give ${quote(file.name)} an id of its own, or add it as a new version with \`fredica workflows import --replace\`.`;
      throw new Refusal("definition_changed", message, { id });
    }
    // Every field is named, as null is what clears one that the file no longer has.
    const fields = Object.keys(definitionSchema.shape).map((field) => [field, Reflect.get(content, field) ?? null]);
    const wanted = { ...Object.fromEntries(fields), id, metadata: { ...content.metadata, [SOURCE]: source } };
    return stored ? definitions.update({ ...wanted, expected_version: stored.version }) : definitions.create(wanted);
  }
}
