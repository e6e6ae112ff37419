import type { Settings } from "../options";
import type { StoreConnection } from "../store";

/** Finds the secrets that attempts read. */
export class Vault {
  constructor(
    readonly store: StoreConnection,
    private readonly settings: Settings,
  ) {}

  async find(name: string, tenantId: string | null): Promise<string | undefined> {
    return this.settings.findSecret(name, { tenantId });
  }
}
