import type { Settings } from "../options";
import type { RuntimeSource } from "../runtime";

/** `engine.secrets`. */
export class Secrets {
  /** @internal */
  constructor(
    readonly runtime: RuntimeSource,
    readonly settings: Settings,
    readonly tenantId: string | null,
  ) {}
}
