import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/**
 * Starts a server, and resolves once its own log says that it listens, so a stranger on the port is never taken for it.
 * It gets `lastSignal` if this process ends first.
 */
export async function startServer(program, args, { ready, lastSignal, ...options }) {
  const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const abandon = () => child.kill(lastSignal);
  process.on("exit", abandon);
  const ended = new Promise((resolve) => child.on("close", resolve)).then(() => process.off("exit", abandon));
  let log = "";
  await new Promise((resolve, reject) => {
    const read = (chunk) => {
      log = (log + chunk).slice(-100_000);
      if (ready.test(log)) resolve();
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.on("error", reject);
    ended.then(() => reject(new Error(`${program} did not start:\n${log}`)));
  });
  return {
    log: () => log,
    async stop(signal = lastSignal) {
      child.kill(signal);
      await ended;
    },
  };
}
