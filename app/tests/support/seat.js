// Someone at a browser, who finds things by the words on the screen.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';

export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1360, height: 860 };
export const IN_FIREFOX = process.env.MUSTER_BROWSER === 'firefox';

const PATIENCE = 10_000;

export function launch(downloads) {
  const program = (name) => execFileSync('which', [name], { encoding: 'utf8' }).trim();
  if (!IN_FIREFOX) {
    return puppeteer.launch({
      executablePath: program('chromium'),
      args: ['--no-sandbox', '--no-proxy-server', '--disable-gpu'],
    });
  }
  return puppeteer.launch({
    browser: 'firefox',
    executablePath: program('firefox-esr'),
    extraPrefsFirefox: {
      'network.proxy.type': 0,
      'browser.download.folderList': 2,
      'browser.download.dir': downloads,
    },
  });
}

export async function eventually(what, holds) {
  for (const end = Date.now() + PATIENCE; ; await sleep(10)) {
    const result = await holds();
    if (result) return result;
    if (Date.now() > end)
      throw new Error(`Waited in vain for ${(await what()).replace(/\s*\n\s*/g, ' | ')}`);
  }
}

// Runs in the page. `within` is the label of a field, or any words of the smallest part that holds the control.
function find(selector, words, within) {
  const said = (element) =>
    (
      element.getAttribute('aria-label') ||
      element.closest('label')?.innerText ||
      element.innerText ||
      ''
    )
      .replace(/\s+/g, ' ')
      .trim();
  const root = document.querySelector('dialog[open]') ?? document;
  const parts = !within
    ? [root]
    : [...root.querySelectorAll('.field, .force, fieldset, li, tr, .card, header, nav')]
        .filter(
          (part) => part.innerText.includes(within) || part.getAttribute('aria-label') === within,
        )
        .sort((one, other) => one.innerText.length - other.innerText.length);
  for (const part of parts) {
    const all = [...part.querySelectorAll(selector)].filter(
      (element) => element.checkVisibility() && !element.disabled,
    );
    const found =
      all.find((element) => said(element) === words) ??
      all.find((element) => said(element).startsWith(words));
    if (found) {
      found.scrollIntoView({ block: 'center' });
      return found;
    }
  }
  return null;
}

export class Seat {
  static async take(context, address, size = DESKTOP, faults = []) {
    const page = await context.newPage();
    await page.setViewport(size);
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('dialog', (dialog) => faults.push(`A script opened a dialog: ${dialog.message()}`));
    // What is out of sight is read too.
    await page.evaluateOnNewDocument(() => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync('.card { content-visibility: visible !important }');
      document.adoptedStyleSheets = [sheet];
    });
    await page.goto(address);
    const seat = Object.assign(new Seat(), { page });
    await seat.settled();
    return seat;
  }

  /** Until every answer that the screen waits for is drawn. */
  async settled() {
    const idle = () =>
      this.page
        .evaluate(async () => {
          const quiet = () =>
            document.documentElement.dataset.awaited === '0' &&
            document.documentElement.dataset.unfinished === '0' &&
            !!document.querySelector('h1, .refusal') &&
            !document.querySelector('.loading');
          for (let turn = 0; turn < 3; turn++) {
            await new Promise((resolve) => setTimeout(resolve));
            if (!quiet()) return false;
          }
          return true;
        })
        .catch(() => false);
    await eventually(async () => `the screen to settle:\n${await this.text()}`, idle);
  }

  async go(address) {
    await this.page.evaluate(
      (hash) =>
        new Promise((resolve) => {
          if (location.hash === hash) return resolve();
          addEventListener('hashchange', () => resolve(), { once: true });
          location.hash = hash;
        }),
      address,
    );
    await this.settled();
  }

  text(selector = 'body') {
    return this.page
      .evaluate((which) => document.querySelector(which)?.innerText ?? '', selector)
      .catch(() => '');
  }

  /** A tab that is out of sight hears no news, so this brings it forward. */
  async sees(words, selector = 'body') {
    await this.page.bringToFront();
    const has = (text) => (words instanceof RegExp ? words.test(text) : text.includes(words));
    await eventually(
      async () => `${words} in:\n${await this.text(selector)}`,
      async () => has(await this.text(selector)),
    );
  }

  control(selector, words, within) {
    return eventually(
      async () => `"${words}" in:\n${await this.text()}`,
      async () => (await this.page.evaluateHandle(find, selector, words, within)).asElement(),
    );
  }

  /** Gives the point that was tapped. It does not wait for what follows. */
  async press(words, within) {
    const control = await this.control(
      'button, a[href], summary, [role=option], input[type=checkbox]',
      words,
      within,
    );
    const point = await control.evaluate((element) => {
      const [{ x, y, width, height }] = element.getClientRects();
      return { x: x + width / 2, y: y + height / 2 };
    });
    await this.page.mouse.click(point.x, point.y);
    return point;
  }

  async tap(words, within) {
    await this.press(words, within);
    await this.settled();
  }

  async type(label, text, within) {
    const input = await this.control('input, textarea', label, within);
    await input.evaluate((element) => {
      element.focus();
      element.select();
    });
    await this.page.keyboard.type(text);
    await this.settled();
  }

  async value(label) {
    return (await this.control('input, textarea, select', label)).evaluate(
      (element) => element.value,
    );
  }

  /** For a slider or a date, which take no typing. */
  async fill(label, notch) {
    await (
      await this.control('input[type=range], input[type=datetime-local]', label)
    ).evaluate((element, value) => {
      element.value = value;
      element.dispatchEvent(new Event('input', { bubbles: true }));
    }, notch);
    await this.settled();
  }

  async upload(file) {
    await (await this.page.$('input[type=file]')).uploadFile(file);
    await this.sees(file.split('/').at(-1));
    await this.settled();
  }

  /** Taps a button that writes, and closes the dialog that tells of it. Gives what that said. */
  async commit(words, within) {
    await this.press(words, within);
    await this.sees(/It is (written|done)/, 'dialog');
    const told = await this.text('dialog');
    await this.tap('Done');
    return told;
  }

  /** Gives the path of the file that the button saves. */
  async download(words, folder) {
    const before = fs.readdirSync(folder);
    await this.press(words);
    const whole = (name) =>
      !before.includes(name) &&
      !/\.(crdownload|part)$|^\./.test(name) &&
      fs.statSync(`${folder}/${name}`).size > 0;
    return `${folder}/${await eventually(
      () => 'a download',
      () => fs.readdirSync(folder).find(whole),
    )}`;
  }
}
