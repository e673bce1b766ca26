// Bundles the app, and writes it as the C++ source file behind server/assets.h.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const { outputFiles, metafile } = await build({
  // A browser will not load modules from disk, so each of these is one plain script.
  entryPoints: {
    app: 'src/main.tsx',
    extras: 'src/extras/main.ts',
    site: 'src/site/main.ts',
    index: 'src/index.html',
  },
  bundle: true,
  minify: true,
  format: 'iife',
  target: ['chrome100', 'firefox102', 'safari15.4'],
  alias: { react: 'preact/compat' },
  loader: { '.html': 'copy', '.woff2': 'file' },
  assetNames: '[name]',
  legalComments: 'none',
  outdir: '.',
  write: false,
  metafile: true,
  logLevel: 'warning',
});

// The licence of each library that is in the bundles.
function notices() {
  const folders = Object.keys(metafile.inputs).flatMap(
    (input) => input.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  return [...new Set(folders)]
    .sort()
    .map((folder) => {
      const { name, license } = JSON.parse(fs.readFileSync(`${folder}/package.json`));
      const file = fs.readdirSync(folder).find((one) => /^(un)?licen[cs]e/i.test(one));
      return `${name} (${license})\n\n${file ? fs.readFileSync(`${folder}/${file}`) : ''}`;
    })
    .join('\n\n');
}

const files = outputFiles.map((file) => [path.basename(file.path), Buffer.from(file.contents)]);
files.push(['notices.txt', Buffer.from(notices())]);

const octal = (bytes) => Array.from(bytes, (byte) => `\\${byte.toString(8)}`).join('');
const hash = createHash('sha256').update(Buffer.concat(files.map(([, bytes]) => bytes)));
fs.writeFileSync(
  process.argv[2],
  `#include "server/assets.h"

const std::string_view muster::kAppBuild = "${hash.digest('hex').slice(0, 16)}";

std::span<const muster::Asset> muster::Assets() {
  static constexpr Asset kAssets[] = {
${files.map(([name, bytes]) => `      {"${name}", {"${octal(bytes)}", ${bytes.length}}},`).join('\n')}
  };
  return kAssets;
}
`,
);
