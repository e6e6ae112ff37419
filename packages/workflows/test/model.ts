import { json } from "node:stream/consumers";
import { estimateTokens } from "@fredica/executors-llm";
import { serve } from "../../executors-media/test/server";

export const rewritten = (text, code) => (code === "zh" ? `中 ${text}` : `EN ${text.replace(/\p{sc=Han}+/gu, "pork")}`);

/** Summaries name the lines that they cover, as in "<0-41>", so a test can tell whether any were lost on the way. */
const ANSWERS = {
  summarize: ({ lines }) => ({
    summary: `<${lines[0].line}-${lines.at(-1).line}>`,
    topics: ["weather"],
    chapters: [{ line: lines[0].line, title: `From line ${lines[0].line}` }],
    // The released prompts ask for it.
    language: "en",
  }),
  combine: ({ prompt, lines }) => {
    const spans = [...prompt.matchAll(/<(\d+)-(\d+)>/g)].map(([, first, last]) => [Number(first), Number(last)]);
    const hasGap = spans.some(([first], index) => index > 0 && first !== spans[index - 1][1] + 1);
    return {
      summary: hasGap ? "a gap" : `<${spans[0][0]}-${spans.at(-1)[1]}>`,
      topics: ["weather"],
      chapters: [lines[0], lines.at(-1)].map(({ line, text }) => ({ line, title: text })),
    };
  },
  subtitles: ({ lines, system, prompt }) => ({
    lines: lines.map(({ line, text }) => ({
      line,
      text: rewritten(text, (system + prompt).includes("Chinese") ? "zh" : "en"),
    })),
  }),
};

/**
 * A scripted chat model on loopback, which refuses what exceeds its window. `twist(answer, request)` may give
 * another answer, or an HTTP status.
 */
export async function serveModel() {
  const model = { requests: [], window: 0, twist: undefined };
  const { url } = await serve(async (incoming, response) => {
    const [system, prompt] = (await json(incoming)).messages.map(({ content }) => content);
    const kind = system.includes("subtitle lines")
      ? "subtitles"
      : system.includes("notes on")
        ? "combine"
        : "summarize";
    const lines = [...prompt.matchAll(/^\[(\d+)] (.*)/gm)].map(([, line, text]) => ({ line: Number(line), text }));
    const request = { kind, system, prompt, lines };
    model.requests.push(request);
    const usual = ANSWERS[kind](request);
    const answer = model.twist?.(usual, request) ?? usual;
    const content = JSON.stringify(answer);
    const answerRoom = Math.min(2048, model.window / 2);
    if (estimateTokens(system + prompt) + answerRoom > model.window) return response.writeHead(400).end("Too long");
    if (typeof answer === "number") return response.writeHead(answer).end("{}");
    const finish_reason = estimateTokens(content) > answerRoom ? "length" : "stop";
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason }] }));
  });
  return Object.assign(model, {
    asked: (kind) => model.requests.filter((request) => request.kind === kind),
    /** Forgets the last test, and gives the host's `models`. */
    reset(twist = undefined, window = 8192) {
      Object.assign(model, { requests: [], twist, window });
      return [{ id: "scripted", model: "scripted", base_url: `${url}/v1`, capabilities: [], context_window: window }];
    },
  });
}
