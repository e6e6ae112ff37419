import { randomBytes } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Refusal } from "../refusal";
import { KEY_NAME } from "./data-folder";
import type { Database } from "./database";

const VARIABLE = "FREDICA_ENCRYPTION_KEY";
const SHORTEST = 32;

interface EncryptionKeys {
  /** The first encrypts, and all decrypt. */
  keys: string[];
  /** The variable or the file. */
  source: string;
}

/**
 * The secret store's keys. They are not named FREDICA_SECRET_KEY, which a workflow could read as `%secrets.key%`.
 * No key is made for a database server, as each machine would make a different one.
 */
export function findEncryptionKeys(dataFolder: string, database: Database): EncryptionKeys | undefined {
  const { [VARIABLE]: text, [`${VARIABLE}_FILE`]: file } = process.env;
  if (text && file) throw invalid(`${VARIABLE} and ${VARIABLE}_FILE are both set. Unset one.`);
  if (text) return parse(text, VARIABLE);
  if (file) return read(resolve(file));
  if (database.isServer) return undefined;
  const path = join(dataFolder, KEY_NAME);
  if (!existsSync(path)) create(path);
  return read(path);
}

/** The file appears whole or not at all, and of two commands that start together only one makes it. */
function create(path: string): void {
  const draft = `${path}.${randomBytes(6).toString("hex")}`;
  try {
    writeFileSync(draft, `${randomBytes(32).toString("hex")}\n`, { mode: 0o600, flush: true });
    linkSync(draft, path);
  } catch (error) {
    if (!existsSync(path)) throw invalid(`Cannot make the key file (${(error as Error).message}). Set ${VARIABLE}.`);
  } finally {
    rmSync(draft, { force: true });
  }
}

function read(path: string): EncryptionKeys {
  let [text, mode] = ["", 0];
  try {
    [text, { mode }] = [readFileSync(path, "utf8"), statSync(path)];
  } catch (error) {
    throw invalid(`Cannot read the key file: ${(error as Error).message}.`);
  }
  // Windows has no such modes.
  if (process.platform !== "win32" && (mode & 0o077) !== 0) {
    throw invalid(`The key file ${path} is open to other users. Make it private with chmod 600.`);
  }
  return parse(text, path);
}

function parse(text: string, source: string): EncryptionKeys {
  const keys = text.match(/[^\s,]+/g) ?? [];
  if (keys.length > 0 && keys.every(({ length }) => length >= SHORTEST)) return { keys, source };
  throw invalid(`Each key in ${source} must have ${SHORTEST} characters or more, as \`openssl rand -hex 32\` gives.`);
}

const invalid = (message: string): Refusal => new Refusal("invalid_options", message);
