import { says, serve } from "../../executors-llm/test/service";

/**
 * A model on loopback, whose writer numbers its drafts and whose critic accepts the one numbered `rounds`.
 * `onCall(name)`, with a name such as "critic 2", is awaited before each answer.
 */
export async function serveModel(rounds, onCall = (_name) => {}) {
  const calls = [];
  const { url } = await serve(async ({ body: { messages } }) => {
    const prompt = messages.map(({ content }) => content).join("\n");
    const isCritic = prompt.includes("You are a critic");
    // The writer learns the round from the critic's words alone, so the loop goes on only if they reach it.
    const round = isCritic ? Number(/Draft (\d+)/.exec(prompt)[1]) : Number(/Improve (\d+)/.exec(prompt)?.[1] ?? 0) + 1;
    const name = `${isCritic ? "critic" : "writer"} ${round}`;
    calls.push(name);
    await onCall(name);
    if (!isCritic) return says(`Draft ${round} on ${/Topic: (.*)/.exec(prompt)[1]}`);
    return says(JSON.stringify({ accepted: round === rounds, feedback: `Improve ${round}` }));
  });
  return { calls, env: { FREDICA_MODEL: "scripted", FREDICA_MODEL_URL: url } };
}
