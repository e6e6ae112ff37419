import { resolve } from "node:path";
import { FileRoots, type Root } from "@fredica/file-roots";

/** The studio's files, found as the tasks of its tenant find them. */
export class DataFolder {
  private readonly ofTenant: FileRoots | undefined;

  constructor(
    private readonly path: string,
    tenantId: string | null,
    roots: readonly Root[] = [path],
  ) {
    this.ofTenant = tenantId === null ? undefined : new FileRoots(roots).forTenant(tenantId);
  }

  /** Where a path that a run holds leads. */
  async locate(path: string): Promise<string> {
    return this.ofTenant?.locate(path) ?? path;
  }

  /** Some of its folders, by name. */
  async folders(...names: string[]): Promise<FileRoots> {
    const places = await Promise.all(names.map((name) => this.locate(resolve(this.path, name))));
    return new FileRoots(places).forTenant(null);
  }
}
