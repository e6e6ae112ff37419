import { askedLanguage, mediaExecutors } from "@fredica/executors-media";
import { expect, it } from "vitest";
import { withFix } from "./fixes";

async function messageOf(work) {
  return (await (async () => work())().catch(({ code, message }) => withFix({ code, message }))).message;
}

it("does not send the user to a speech service for a misspelt language", async () => {
  const message = await messageOf(() => askedLanguage("Elvish"));
  expect(message).toContain('"Elvish" is not a language');
  expect(message).not.toContain("FREDICA_TRANSCRIBER");
});

it("names the option for a link given as a host", async () => {
  const message = await messageOf(() => mediaExecutors({ roots: ["."], allowedHosts: ["https://a.test/"] }));
  expect(message).toMatch(/^--allow-host .* such as example\.com/);
});
