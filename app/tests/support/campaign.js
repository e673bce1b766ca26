// A campaign on disk, with its server.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const MUSTER = path.join(ROOT, 'build/muster');
const AS_DANA = { ...process.env, MUSTER_AUTHOR: 'Dana' };

export const example = (name) =>
  fs.readFileSync(path.join(ROOT, `examples/${name}.muster`), 'utf8');

export class Campaign {
  constructor(script = '', name = 'The Western Reach') {
    this.home = fs.mkdtempSync(path.join(os.tmpdir(), 'muster-app-'));
    this.folder = this.path('campaign');
    execFileSync(MUSTER, [
      'init',
      this.folder,
      '--name',
      name,
      '--calendar',
      'harptos',
      '--date',
      '1 Hammer 1492',
      '--seed',
      name,
      '--by',
      'Dana',
    ]);
    if (script) this.play(script);
  }

  path(name) {
    return path.join(this.home, name);
  }

  save(name, contents) {
    fs.writeFileSync(this.path(name), contents);
    return this.path(name);
  }

  run(...words) {
    const { status, stdout, stderr } = spawnSync(MUSTER, ['-C', this.folder, ...words], {
      env: AS_DANA,
      maxBuffer: Infinity,
      encoding: 'utf8',
    });
    if (status !== 0) throw new Error(stderr);
    return stdout;
  }

  play(script) {
    this.run('run', this.save('script.muster', script));
  }

  /** What the books say, as a terminal is told it. */
  ask(...words) {
    return JSON.parse(this.run(...words, '--json'));
  }

  log(...words) {
    return this.run('log', '--all', '--json', ...words)
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  get size() {
    return this.ask('head').size;
  }

  async serve(port = this.port ?? 0) {
    this.server = spawn(
      MUSTER,
      ['-C', this.folder, 'serve', '--listen', `127.0.0.1:${port}`, '--json'],
      { env: AS_DANA },
    );
    const { url, link } = JSON.parse((await once(this.server.stdout, 'data'))[0]);
    this.port = Number(new URL(url).port);
    this.link ??= link;
    return this;
  }

  invite(name, role = 'player') {
    return this.ask('invite', name, '--role', role).link;
  }

  async stop() {
    if (this.server?.kill()) await once(this.server, 'exit');
    this.server = undefined;
  }

  async remove() {
    await this.stop();
    fs.rmSync(this.home, { recursive: true });
  }
}
