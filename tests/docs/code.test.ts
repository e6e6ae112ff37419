import { join } from "node:path";
import ts from "typescript";
import { beforeAll, expect, it } from "vitest";
import { root } from "../../scripts/setup/workspace.mjs";
import { codeBlocksOf, pages } from "./markdown";

const EXTENSIONS = { ts: "ts", typescript: "ts", tsx: "tsx", js: "js", mjs: "js", javascript: "js", jsx: "jsx" };
/** A block may use what these export without importing it. The first to have a name wins. */
const IMPLIED_MODULES = [
  "@fredica/core",
  "@fredica/store-memory",
  "@fredica/store-sqlite",
  "@fredica/store-postgres",
  "@fredica/queue-bullmq",
  "@fredica/executors-llm",
  "@fredica/executors-media",
  "@fredica/transcriber-whisper",
  "@fredica/workflows",
  "@fredica/network",
  "@fredica/http",
  "@fredica/http/client",
  "@fredica/react-flow-kit",
  "@fredica/testing",
  "./surroundings",
];
const CANNOT_FIND_NAME = new Set([2304, 2552, 2582, 2593, 18004]);
/** A block may be the inside of a function. */
const RETURN_OUTSIDE_FUNCTION = 1108;
/** A JavaScript block has no annotations. */
const IMPLICIT_ANY = new Set([7006, 7031]);

const blocks = pages.flatMap(codeBlocksOf).filter(({ language }) => Object.hasOwn(EXTENSIONS, language));
const mistake = {
  page: "a block with a mistake",
  line: 1,
  language: "js",
  text: "engine.runs.start({ workflow: 1 });",
};
const fileOf = ({ page, line, language }) =>
  join(root, "tests/docs", `${page.replaceAll(/\W/g, "-")}-${line}.${EXTENSIONS[language]}`);

const { options } = ts.convertCompilerOptionsFromJson(
  {
    strict: true,
    target: "es2023",
    lib: ["es2023", "dom", "dom.iterable"],
    types: ["node"],
    module: "esnext",
    moduleResolution: "bundler",
    moduleDetection: "force",
    jsx: "react-jsx",
    allowJs: true,
    checkJs: true,
    skipLibCheck: true,
    noEmit: true,
  },
  root,
);

let program;

// The types are those of the build, as a reader has them.
beforeAll(() => {
  const index = join(root, "tests/docs/implied.ts");
  const texts = new Map([...blocks, mistake].map((block) => [fileOf(block), block.text]));
  texts.set(index, IMPLIED_MODULES.map((name) => `import "${name}";`).join("\n"));
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => texts.get(file) ?? ts.sys.readFile(file);
  const first = ts.createProgram([...texts.keys()], options, host);

  const checker = first.getTypeChecker();
  const homes = new Map();
  for (const { moduleSpecifier } of first.getSourceFile(index).statements.toReversed()) {
    const module = checker.getSymbolAtLocation(moduleSpecifier);
    if (!module) throw new Error(`${moduleSpecifier.text} has no types. Run \`npm run build\`.`);
    for (const { name } of checker.getExportsOfModule(module)) homes.set(name, moduleSpecifier.text);
  }
  for (const [file, text] of texts) {
    const missing = first
      .getSemanticDiagnostics(first.getSourceFile(file))
      .filter(({ code }) => CANNOT_FIND_NAME.has(code))
      .map(({ start, length }) => text.slice(start, start + length));
    const known = [...new Set(missing)].filter((name) => homes.has(name));
    // They go last, so that line numbers stay right.
    texts.set(file, [text, ...known.map((name) => `import { ${name} } from "${homes.get(name)}";`)].join("\n"));
  }

  const { getSourceFile } = host;
  host.getSourceFile = (file, ...rest) => (texts.has(file) ? getSourceFile(file, ...rest) : first.getSourceFile(file));
  program = ts.createProgram([...texts.keys()], options, host);
}, 300_000);

function errorsOf(path, { page = path, line = 1 } = {}) {
  const file = program.getSourceFile(path);
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]
    .filter(({ code }) => code !== RETURN_OUTSIDE_FUNCTION && !(IMPLICIT_ANY.has(code) && /\.jsx?$/.test(path)))
    .map(({ start, messageText }) => {
      const at = line + file.getLineAndCharacterOfPosition(start).line;
      return `${page}:${at} ${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
    });
}

it.each(blocks)("$page:$line type-checks", (block) => expect(errorsOf(fileOf(block), block)).toEqual([]));

it("gives the surroundings real types, so that a wrong call is noticed", () => {
  expect(errorsOf(join(root, "tests/docs/surroundings.ts"))).toEqual([]);
  expect(errorsOf(fileOf(mistake), mistake)).toEqual([expect.stringContaining("'workflow' does not exist")]);
});
