import type { Json } from "@fredica/core/model";
import { useState } from "react";
import { useClient } from "../../provider/fredica-provider";
import { useRun } from "../run-context";

interface Answering {
  send(value: Json): Promise<void>;
  /** The question was on this screen, and has ended without the answer that was given here. */
  isOvertaken: boolean;
}

/** It outlives the form, which goes as soon as anyone has answered. */
export function useAnswer(path: string, isOpen: boolean): Answering {
  const { run } = useRun();
  const client = useClient();
  const [state, setState] = useState<"unseen" | "seen" | "sent" | "refused">("unseen");
  if (isOpen && state === "unseen") setState("seen");
  return {
    isOvertaken: state === "refused" || (state === "seen" && !isOpen),
    async send(value) {
      setState("sent");
      try {
        await client.runs.signal({ run_id: run.id, node_id: path, value });
      } catch (error) {
        const isLate = Object(error).code === "signal_conflict";
        setState(isLate ? "refused" : "seen");
        if (!isLate) throw error;
      }
    },
  };
}
