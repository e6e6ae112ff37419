import type { Json, JsonObject } from "@fredica/core";
import type { Transition } from "../machine/machine";
import type { OpenStep } from "../machine/state";
import { type Appetite, fillInputs, wantsReplies } from "../model/messages";
import { networkRunNotFound } from "./errors";
import { CONTEXT, INPUTS, type RunRecords } from "./records";
import { numbered } from "./shelf";

/** A run's messages and replies, each read at most once for as long as this process has use for it. */
export class Mail {
  private messages = new Map<number, Promise<Json>>();
  private readonly replies: Promise<Json>[] = [];

  constructor(
    private readonly runId: string,
    private readonly records: RunRecords,
  ) {}

  /** Takes in what has just been stored, and lets go of what no open step needs. */
  keep({ state, ended }: Transition): void {
    for (const { step, output } of ended) {
      if (step.passed_on && step.output_index === null) this.messages.set(step.seq, Promise.resolve(output));
    }
    const needed = new Set([CONTEXT, ...state.open.map(({ cause }) => cause)]);
    this.messages = new Map([...this.messages].filter(([seq]) => needed.has(seq)));
  }

  async inputsOf(step: OpenStep, appetite: Appetite): Promise<JsonObject> {
    if (step.cause === null) return this.message(INPUTS);
    const [message, context, replies] = await Promise.all([
      this.message(step.cause),
      this.message(CONTEXT),
      this.firstReplies(wantsReplies(appetite) ? step.replies : 0),
    ]);
    return fillInputs(appetite, { message, context, replies });
  }

  private message(seq: number): Promise<JsonObject> {
    const message = this.messages.get(seq) ?? this.read("messages", seq);
    this.messages.set(seq, message);
    return message as Promise<JsonObject>;
  }

  private firstReplies(count: number): Promise<Json[]> {
    while (this.replies.length < count) this.replies.push(this.read("replies", this.replies.length + 1));
    return Promise.all(this.replies.slice(0, count));
  }

  private async read(shelf: "messages" | "replies", number: number): Promise<Json> {
    const stored = await this.records[shelf].get(numbered(number));
    if (!stored) throw networkRunNotFound(this.runId);
    return stored.value;
  }
}
