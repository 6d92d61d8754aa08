// Builds app/static/vendor, which is committed so that running Subgrader needs no Node.
import { build } from "esbuild";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";

const out = "../app/static/vendor";
const fonts = ["@fontsource-variable/inter", "@fontsource-variable/jetbrains-mono", "@fontsource/stix-two-math"];

const { metafile } = await build({
  entryPoints: ["src/editor.js", "src/cipher.js", "src/plot.js"],
  outdir: out,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  legalComments: "none",
  metafile: true,
});

const bundled = Object.keys(metafile.inputs).flatMap((path) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []);
const notices = [...new Set([...bundled, ...fonts])].sort().map((name) => {
  const folder = `node_modules/${name}`;
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  const { version } = JSON.parse(readFileSync(`${folder}/package.json`));
  return `${name} ${version}\n\n${readFileSync(`${folder}/${file}`, "utf8").trim()}\n`;
});
writeFileSync(`${out}/LICENSES.txt`, notices.join(`\n${"-".repeat(78)}\n\n`));
