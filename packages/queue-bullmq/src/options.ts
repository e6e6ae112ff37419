import { FredicaError } from "@fredica/core";
import { urlPasswordProblem } from "@fredica/core/internal";

export interface BullMqQueueOptions {
  /** A `postgres://` URL, which may be the store's, or a `redis://` or `rediss://` one. */
  url: string;
  /** Keeps apart deployments that share a server: PostgreSQL's schema, or the start of Redis's keys. Default "fredica_queue". */
  namespace?: string | undefined;
  /**
   * How often each worker also looks in the store. Default 1,000. A lost job delays its tasks by this long, and so does
   * a queue that is down. It is also how long a busy worker may take to notice tasks of a higher priority.
   */
  pollMs?: number | undefined;
}

export interface Settings {
  readonly url: string;
  readonly server: "PostgreSQL" | "Redis";
  readonly namespace: string;
  readonly pollMs: number;
}

function refuse(problem: string): never {
  throw new FredicaError("invalid_options", `BullMqQueue: ${problem}`);
}

export function settle(options: BullMqQueueOptions | undefined): Settings {
  if (typeof options !== "object") refuse('give it options, as in new BullMqQueue({ url: "postgres://..." }).');
  const { url, namespace = "fredica_queue", pollMs = 1000, ...unknown } = options ?? {};
  const [stray] = Object.keys(unknown);
  if (stray) refuse(`there is no option "${stray}". It takes url, namespace and pollMs.`);
  // The URL may hold a password, so it is never repeated.
  if (typeof url !== "string" || !/^(postgres|postgresql|redis|rediss):\/\/./.test(url.trim())) {
    refuse("url must start with postgres://, postgresql://, redis:// or rediss://, and name a server.");
  }
  const problem = urlPasswordProblem(url.trim());
  if (problem) refuse(problem);
  if (typeof namespace !== "string" || !/^[A-Za-z_]\w{0,62}$/.test(namespace)) {
    refuse("namespace must be 1 to 63 ASCII letters, digits and underscores, and not start with a digit.");
  }
  if (typeof pollMs !== "number" || !(pollMs > 0)) refuse("pollMs must be a number of milliseconds, above 0.");
  return { url: url.trim(), server: url.trim().startsWith("redis") ? "Redis" : "PostgreSQL", namespace, pollMs };
}
