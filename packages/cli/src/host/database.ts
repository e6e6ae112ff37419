import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { EngineOptions, Store } from "@fredica/core";
import { Refusal } from "../refusal";
import { withoutPasswords } from "../terminal/passwords";
import { DATABASE_NAME } from "./data-folder";
import type { HostOptions } from "./host-options";

const POSTGRES = /^postgres(ql)?:\/\//i;
const REDIS = /^rediss?:\/\//i;

/** Where state lives, and what hands out tasks. Each driver is loaded only if it is used. */
export class Database {
  /** A PostgreSQL URL, or a SQLite file's absolute path. */
  readonly address: string;
  readonly queueUrl: string | undefined;
  readonly isServer: boolean;

  constructor(options: HostOptions, dataFolder: string) {
    const given = setting(options.database, process.env.FREDICA_DATABASE_URL);
    const standard = join(dataFolder, DATABASE_NAME);
    this.isServer = POSTGRES.test(given ?? "");
    this.address = this.isServer ? checkedUrl("database", given as string) : sqlitePath(given ?? standard);

    const queue = queueSetting(options);
    if (queue && !POSTGRES.test(queue) && !REDIS.test(queue)) {
      throw invalid("The queue's URL must start with redis://, rediss:// or postgres://.");
    }
    this.queueUrl = queue && checkedUrl("queue", queue);
  }

  toString(): string {
    return withoutPasswords(this.address);
  }

  async store(): Promise<Store> {
    if (this.isServer) return new (await import("@fredica/store-postgres")).PostgresStore({ url: this.address });
    return new (await import("@fredica/store-sqlite")).SqliteStore({ path: this.address });
  }

  async queue(): Promise<EngineOptions["queue"]> {
    return this.queueUrl ? new (await import("@fredica/queue-bullmq")).BullMqQueue({ url: this.queueUrl }) : undefined;
  }
}

/** With a queue, runs are the workers' to do. */
export const namesQueue = (options: HostOptions): boolean => queueSetting(options) !== undefined;

function queueSetting({ queue }: HostOptions): string | undefined {
  return setting(queue, process.env.FREDICA_QUEUE_URL);
}

function setting(option: string | undefined, variable: string | undefined): string | undefined {
  return (option ?? variable)?.trim() || undefined;
}

/** No message quotes the text, as a password cannot be told apart in a broken URL. */
function checkedUrl(subject: string, url: string): string {
  // PostgreSQL's URLs may leave the host out, for a socket.
  const parsed = URL.parse(url.replace("@/", "@localhost/"));
  if (parsed && !/\s/.test(url) && !`${parsed.pathname || parsed.search}${parsed.hash}`.includes("@")) return url;
  throw invalid(
    `The ${subject}'s URL cannot be read. In a password, write a space, / ? # and @ as %20 %2F %3F %23 and %40.`,
  );
}

function sqlitePath(text: string): string {
  if (/^file:\/\/\//i.test(text)) return fileURLToPath(text);
  const path = text.replace(/^sqlite:(\/\/)?/i, "");
  // A mistyped URL must not become the name of a new, empty database.
  if (/^\w[\w+.-]+:|^:memory:$|:\/\/|:.*@|\b(host|password|dbname)=/i.test(path)) {
    throw invalid("The database must be a postgres:// URL, or the path of a SQLite file.");
  }
  return resolve(path);
}

const invalid = (message: string): Refusal => new Refusal("invalid_options", message);
