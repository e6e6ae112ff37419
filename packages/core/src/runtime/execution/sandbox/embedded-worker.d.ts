// scripts/embed-sandbox.ts writes the module itself, before each build and each test run.

/** worker/main.ts with all that it imports, as one CommonJS script. */
export declare const workerCode: string;
/** QuickJS's WebAssembly, compressed with Brotli, in base64. */
export declare const packedWasm: string;
