import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, it } from "vitest";
import { binary } from "./command";

it.each(["--help", "--version", "runs --help", "schema"])("%s ends quietly if its reader has gone", async (args) => {
  const child = spawn(process.execPath, [binary, ...args.split(" ")], { stdio: ["ignore", "pipe", "pipe"] });
  child.stdout.destroy();
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
});
