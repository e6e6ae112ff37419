import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";

/** What npm, vitest and Fredica have put in the environment, and a user's shell would not have. */
const NOT_IN_A_SHELL =
  /^(npm_(?!config_)|npm_config_(local_prefix|user_agent)$|INIT_CWD$|NODE_(ENV|PATH)$|VITEST|FREDICA_)/;

/** An empty folder outside the workspace, where commands run with this test's Node and none of the workspace's tools. */
export function emptyProject() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "fredica-project-")));
  const path = process.env.PATH.split(delimiter).filter((entry) => !entry.includes(join("node_modules", ".bin")));
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_IN_A_SHELL.test(name))),
    PATH: [dirname(process.execPath), ...path].join(delimiter),
    FREDICA_DATA_DIR: join(folder, "data"),
  };
  return {
    folder,
    env,
    write(file, content) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), typeof content === "string" ? content : JSON.stringify(content));
    },
    /** Gives `{ stdout, stderr }`. A failure's message holds both, since some tools report on stdout. */
    run: (command, ...args) =>
      promisify(execFile)(command, args, { cwd: folder, env, maxBuffer: 2 ** 26 }).catch((error) => {
        throw new Error(`${error.message}\n${error.stdout}`);
      }),
    /** Starts a server for the rest of the test, and gives the first line that it prints. `stop` gives its exit code. */
    async start(command, ...args) {
      const server = spawn(command, args, { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"] });
      const exited = once(server, "exit");
      onTestFinished(() => server.kill("SIGKILL"));
      const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
      if (!line) throw new Error(`${command} ended before it listened. The cause is above.`);
      return { line, stop: async () => server.kill() && (await exited)[0] };
    },
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}
