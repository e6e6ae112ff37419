export interface ModelFile {
  name: string;
  bytes: number;
  sha256: string;
}

/** One revision of a repository on the Hugging Face hub. */
export interface HubModel {
  repository: string;
  revision: string;
  files: readonly ModelFile[];
}

export const FILE_NAMES = ["config.json", "generation_config.json", "tokenizer.json", "model.safetensors"] as const;

/** `files` has the size and the checksum of each of `FILE_NAMES`. */
function openAi(name: string, revision: string, files: [number, string][]): HubModel {
  return {
    repository: `openai/${name}`,
    revision,
    files: files.map(([bytes, sha256], index) => ({ name: FILE_NAMES[index] as string, bytes, sha256 })),
  };
}

const TOKENIZER: [number, string] = [2480466, "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566"];

export const HUB_MODELS = {
  "whisper-tiny": openAi("whisper-tiny", "169d4a4341b33bc18d8881c4b69c2e104e1cc0af", [
    [1983, "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98"],
    [3747, "a5d5325911f16e74001a72fa13d6e208eee51548f994646de1f4b4cc8b35b512"],
    TOKENIZER,
    [151061672, "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395"],
  ]),
  "whisper-base": openAi("whisper-base", "e37978b90ca9030d5170a5c07aadb050351a65bb", [
    [1983, "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1"],
    [3807, "444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4"],
    TOKENIZER,
    [290403936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"],
  ]),
  "whisper-small": openAi("whisper-small", "973afd24965f72e36ca33b3055d56a652f456b4d", [
    [1967, "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4"],
    [3868, "71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53"],
    TOKENIZER,
    [966995080, "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"],
  ]),
  "whisper-large-v3-turbo": openAi("whisper-large-v3-turbo", "41f01f3fe87f28c78e2fbf8b568835947dd65ed9", [
    [1256, "c5b526b3e3cd64cd8940dabb45e8ba726629e22d8ed389c29b552f9140daf04a"],
    [3772, "cce11bfe3aaa6ae9e072ea2637caaec8795e68d9b67e655a5af16ee509681a4c"],
    [2710337, "297b13372ac43916285644fb9687add3cc62ee2a1adb60da3dc25cc94c1871fd"],
    [1617824864, "542566a422ae4f3fd23f1ba11add198fca01bbf82e66e6a2857b3f608b1eb9d1"],
  ]),
};

export type WhisperModel = keyof typeof HUB_MODELS;

/** The names that `model` takes, from the fastest to the most accurate. */
export const WHISPER_MODELS = Object.keys(HUB_MODELS) as readonly WhisperModel[];

/** The smallest that is good enough for Chinese. */
export const DEFAULT_WHISPER_MODEL: WhisperModel = "whisper-small";

export const bytesOf = (files: readonly ModelFile[]): number => files.reduce((total, { bytes }) => total + bytes, 0);
