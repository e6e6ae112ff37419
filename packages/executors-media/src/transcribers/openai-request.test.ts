import { expect, it } from "vitest";
import { requestFor } from "./openai-request";

it.each([
  [
    { baseUrl: "https://api.openai.com/v1" },
    "https://api.openai.com/v1/audio/transcriptions",
    { model: "gpt-transcribe", response_format: "json", "languages[]": "zh" },
  ],
  [
    { baseUrl: "https://api.openai.com/v1/", responseFormat: "verbose_json" },
    "https://api.openai.com/v1/audio/transcriptions",
    { model: "whisper-1", response_format: "verbose_json", language: "zh" },
  ],
  [
    { baseUrl: "https://example.com/v1/audio/transcriptions?version=2" },
    "https://example.com/v1/audio/transcriptions?version=2",
    { model: "whisper-1", response_format: "verbose_json", language: "zh" },
  ],
  [
    { baseUrl: "http://127.0.0.1:8080/inference/" },
    "http://127.0.0.1:8080/inference",
    { response_format: "verbose_json", language: "zh", max_len: "10000", no_language_probabilities: "true" },
  ],
])("asks %j in its own terms", (service, address, fields) => {
  const { url, fieldsFor } = requestFor(service);
  expect([url.href, fieldsFor("zh")]).toEqual([address, fields]);
});

it("has whisper.cpp detect the language, where it would assume English", () => {
  expect(requestFor({ baseUrl: "http://127.0.0.1:8080/inference" }).fieldsFor(undefined).language).toBe("auto");
});
