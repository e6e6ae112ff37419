import { build } from "esbuild";
import postcss from "postcss";
import prefixSelector from "postcss-prefix-selector";

const OUR_CLASS = /\.fr-/;

/** Joins the kit's CSS. React Flow's rules are confined to the kit, so that a host's own React Flow keeps its looks. */
export async function buildStylesheet(entry: string): Promise<string> {
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, minify: true, write: false });
  const confine = prefixSelector({
    prefix: ":where(.fr-root)",
    transform: (_prefix, selector, prefixed) => (OUR_CLASS.test(selector) ? selector : prefixed),
  });
  return postcss([confine]).process(outputFiles[0]?.text ?? "").css;
}
