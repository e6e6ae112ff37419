import { messageOf } from "@fredica/core/internal";
import { findEncryptionKeys } from "../host/encryption-key";
import type { HostOptions } from "../host/host-options";
import { listModels } from "../host/model-list";
import { withEngine, withHost } from "../host/open-engine";
import { hasWorkers } from "../host/workers";
import { withoutPasswords } from "../terminal/passwords";
import type { Finding } from "./finding";

/** What `check` finds or, if it throws, the failure under this name. */
export function attempt(name: string, check: () => Promise<Finding[]>): Promise<Finding[]> {
  return check().catch((error: unknown) => [{ name, status: "failed", detail: withoutPasswords(messageOf(error)) }]);
}

const optional = (name: string, found: string | false | undefined, otherwise: string): Finding =>
  found ? { name, status: "ok", detail: found } : { name, status: "missing", detail: otherwise };

export function checkDatabase(options: HostOptions): Promise<Finding[]> {
  return withHost(options, { kind: "records" }, async ({ engine, database, dataFolder, store }) => {
    const queue = async (url: string): Promise<Finding[]> =>
      withEngine(options, async () => [{ name: "queue", status: "ok", detail: withoutPasswords(url) }]);
    // No service is called, as that could cost money.
    const models = async (): Promise<Finding[]> => {
      const names = (await listModels(engine, options)).map(({ id, model }) => `${id} (${model})`);
      return [
        optional(
          "models",
          names.length > 0 && `${names.join(", ")}; not called`,
          "LLM tasks need one: `fredica models save`.",
        ),
      ];
    };
    const { queueUrl } = database;
    return [
      { name: "data folder", status: "ok", detail: dataFolder },
      { name: "database", status: "ok", detail: `${database}` },
      ...(queueUrl ? await attempt("queue", () => queue(queueUrl)) : []),
      optional(
        "encryption key",
        findEncryptionKeys(dataFolder, database)?.source,
        "Stored secrets need FREDICA_ENCRYPTION_KEY.",
      ),
      optional("worker", (await hasWorkers(store)) && "running", "Schedules need `fredica worker` or `fredica serve`."),
      ...(await attempt("models", models)),
    ];
  });
}
