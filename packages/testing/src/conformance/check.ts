import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { StoreConnection } from "@fredica/core";

export type Open = (onChange?: () => void) => Promise<StoreConnection>;

/** It gets a connection to an empty store, and a way to open more. All are closed for it. */
export type Check = (given: { readonly db: StoreConnection; readonly open: Open }) => Promise<void>;

/** A topic's checks, by what each one shows. */
export type Checks = Readonly<Record<string, Check>>;

const PATIENCE_MS = 5000;

export async function eventually(what: string, isMet: () => boolean | Promise<boolean>): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; !(await isMet()); await sleep(5)) {
    assert.ok(Date.now() < deadline, `Waited ${PATIENCE_MS} ms for ${what}.`);
  }
}
