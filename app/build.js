// Bundles the app, and writes it as the C++ source file behind server/assets.h.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const inputs = new Set();

async function bundle(entryPoints, options = {}) {
  const { outputFiles, metafile } = await build({
    entryPoints,
    bundle: true,
    minify: true,
    format: 'iife',
    target: ['chrome100', 'firefox102', 'safari15.4'],
    alias: { react: 'preact/compat' },
    loader: { '.woff2': 'file' },
    assetNames: '[name]',
    chunkNames: '[name]',
    legalComments: 'none',
    outdir: '.',
    write: false,
    metafile: true,
    logLevel: 'warning',
    ...options,
  });
  for (const input of Object.keys(metafile.inputs)) inputs.add(input);
  return outputFiles.map((file) => [path.basename(file.path), Buffer.from(file.contents)]);
}

// The licence of each library that is in the bundles.
function notices() {
  const folders = [...inputs].flatMap(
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

// A server sends the app as modules, so that the first screen waits for less of it. A browser will
// not load modules from disk, so a published site has it as one plain script.
const app = { app: 'src/main.tsx' };
const page = fs.readFileSync('src/index.html', 'utf8');
const plainPage = page
  .replace(/ *<link rel="modulepreload".*\n/, '')
  .replace('type="module"', 'defer');
const served = await bundle(app, { format: 'esm', splitting: true });
const site = await bundle({ ...app, site: 'src/site/main.ts' });
const both = await bundle({ extras: 'src/extras/main.ts' });
both.push(['notices.txt', Buffer.from(notices())]);
served.push(['index.html', Buffer.from(page)], ...both);
site.push(['index.html', Buffer.from(plainPage)], ...both);

// The compiler keeps one copy of what is in both lists.
const octal = (bytes) => Array.from(bytes, (byte) => `\\${byte.toString(8)}`).join('');
const list = (name, files) => `std::span<const muster::Asset> muster::${name}() {
  static constexpr Asset kAssets[] = {
${files.map(([file, bytes]) => `      {"${file}", {"${octal(bytes)}", ${bytes.length}}},`).join('\n')}
  };
  return kAssets;
}`;
const hash = createHash('sha256').update(
  Buffer.concat([...served, ...site].map(([, bytes]) => bytes)),
);
fs.writeFileSync(
  process.argv[2],
  `#include "server/assets.h"

const std::string_view muster::kAppBuild = "${hash.digest('hex').slice(0, 16)}";

${list('Assets', served)}

${list('SiteAssets', site)}
`,
);
