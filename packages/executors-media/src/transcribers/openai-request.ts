interface Service {
  baseUrl: string;
  model?: string;
  responseFormat?: string;
}

/** Where a service takes sound, and the fields that it wants with it. */
export function requestFor({ baseUrl, model, responseFormat }: Service) {
  const url = new URL(baseUrl);
  const path = url.pathname.replace(/\/+$/, "");
  const isWhisperCpp = path.endsWith("/inference");
  url.pathname = isWhisperCpp ? path : path.replace(/(\/audio\/transcriptions)?$/, "/audio/transcriptions");
  // OpenAI's whisper-1 ends on 2027-02-26, but nothing else there gives verbose_json.
  model ??=
    /(^|\.)api\.openai\.com$/.test(url.hostname) && responseFormat !== "verbose_json" ? "gpt-transcribe" : "whisper-1";
  const response_format = responseFormat ?? (/(^|\/)gpt-/.test(model) ? "json" : "verbose_json");
  const languageField = /(^|\/)gpt-transcribe/.test(model) ? "languages[]" : "language";

  const fieldsFor = (language: string | undefined): Record<string, string | undefined> =>
    isWhisperCpp
      ? // It would take all speech for English, cut its segments inside words, and listen once more for odds that go unread.
        { response_format, language: language ?? "auto", max_len: "10000", no_language_probabilities: "true" }
      : { model, response_format, [languageField]: language };
  return { url, fieldsFor };
}
