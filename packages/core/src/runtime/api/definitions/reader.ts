import type { JsonObject } from "../../../model/json";
import type { Limits } from "../../../model/limits";
import { freezeDefinition, toStoredForm } from "../../../model/validation/validate";
import { type Clock, finishInSlices } from "../../ports/clock";
import { parseApart, pauseIfLong } from "../../records/definitions/long-steps";

/** Takes definitions in, with a pause between the long steps. Each call has read its argument before the first pause. */
export class Reader {
  constructor(
    readonly limits: Limits,
    readonly clock: Clock,
  ) {}

  /** A private copy of a definition, or of some of its fields. */
  copy(input: unknown): Promise<JsonObject> {
    return parseApart(freezeDefinition(input, this.limits).text, this.clock);
  }

  /** A private copy in the stored form. */
  async read(input: unknown): Promise<JsonObject> {
    return finishInSlices(toStoredForm(await this.copy(input), this.limits), this.clock);
  }

  /** The same for JSON that is private already, whose parts it changes in place. */
  async adopt(definition: object): Promise<JsonObject> {
    await pauseIfLong(freezeDefinition(definition, this.limits).text.length, this.clock);
    return finishInSlices(toStoredForm({ ...definition }, this.limits), this.clock);
  }
}
