import { expect, test } from "vitest";
import { LiveRelay } from "./live-relay";

test("a late event follows what its reader has had, unless its attempt has ended", () => {
  const store = { onBroadcast: (listener) => Object.assign(store, { broadcast: listener }) };
  const relay = new LiveRelay(store);
  const heard = [];
  const reader = relay.listen(
    "run",
    () => 9,
    ({ node_id, seq }) => heard.push(`${node_id} ${seq}`),
  );
  reader.note({ type: "node.retrying", node: "a", seq: 8 });
  reader.note({ type: "node.log", node: "b", seq: 9 });
  const send = (node_id, seq, run_id = "run") => relay.send({ run_id, node_id, seq });
  send("a", 7);
  send("b", 7);
  send("a", 10);
  send("c", 9, "another run");
  reader.end();
  send("b", 9);
  expect(heard).toEqual(["b 9", "a 10"]);
});
