import type { Settings } from "../options";
import type { RuntimeSource } from "../runtime";

/** `engine.schedules`. */
export class Schedules {
  /** @internal */
  constructor(
    readonly runtime: RuntimeSource,
    readonly settings: Settings,
    readonly tenantId: string | null,
  ) {}
}
