import { expect, it } from "vitest";
import { hostsTranscriber, modelsFrom } from "./services";

it.each([
  [{ FREDICA_MODEL_KEY: "k" }, "FREDICA_MODEL_KEY is set, so set FREDICA_MODEL too"],
  [{ FREDICA_MODEL: "m", FREDICA_MODEL_URL: "no address" }, "FREDICA_MODEL_URL: Must be an address"],
  [{ FREDICA_IMAGE_MODEL: "m" }, "FREDICA_IMAGE_MODEL_URL"],
  [{ FREDICA_TRANSCRIBER_URL: "no address" }, "FREDICA_TRANSCRIBER_URL"],
  [{ FREDICA_TRANSCRIBER: "whisper-1" }, /must be whisper-tiny, .* set FREDICA_TRANSCRIBER_URL too/],
  [{ FREDICA_TRANSCRIBER: "whisper-large-v3-turbo", FREDICA_TRANSCRIBER_KEY: "k" }, "set FREDICA_TRANSCRIBER_URL too"],
])("names the wrong variable in %j", (env, message) => {
  expect(() => [modelsFrom(env), hostsTranscriber({}, env)]).toThrow(message);
});
