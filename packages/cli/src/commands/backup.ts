import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { DATABASE_NAME, dataFolderOf, KEY_NAME } from "../host/data-folder";
import { Database } from "../host/database";
import type { HostOptions } from "../host/host-options";
import { Refusal } from "../refusal";
import { confirm } from "../terminal/streams";

/** It starts no engine, so a database can be backed up before an upgrade migrates it. */
export async function backup(file: string, options: HostOptions): Promise<void> {
  const dataFolder = dataFolderOf(process.env);
  const { address, isServer } = new Database(options, dataFolder);
  if (isServer) {
    throw new Refusal("invalid_options", "This command copies a SQLite database. Back PostgreSQL up with pg_dump.");
  }
  if (!existsSync(address)) throw new Refusal("invalid_options", `There is no database at ${address}.`);

  const { SqliteStore } = await import("@fredica/store-sqlite");
  await new SqliteStore({ path: address }).backup(file);
  const path = resolve(file);
  const key = join(dataFolder, KEY_NAME);
  const leavesKey = address === join(dataFolder, DATABASE_NAME) && existsSync(key);
  const reminder = leavesKey ? ` Its secrets open only with ${key}, so keep a copy of that too.` : "";
  confirm(options, { path, bytes: statSync(path).size }, `Copied ${address} to ${path}.${reminder}`);
}
