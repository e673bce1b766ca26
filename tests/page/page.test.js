// The page in real Chromium, at a phone's size and a desktop's. MUSTER_SHOTS=DIR saves a picture of
// every page.
/* eslint-env node */
const assert = require('node:assert');
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { test } = require('node:test');
const { chromium } = require('playwright-core');

const SIZES = { phone: { width: 390, height: 844 }, desktop: { width: 1280, height: 800 } };
const MARKUP = '<img src=x onerror=alert(1)>';
const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-quic'];

// A served campaign whose battle was fought weeks ago, and a browser.
async function setTable(context, size) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'muster-page-'));
  const muster = (...words) =>
    JSON.parse(execFileSync('muster', ['-C', folder, ...words, '--json']));
  muster('init', '--name', 'The Western Reach', '--calendar', 'harptos', '--date', '1 Ches 1492',
    '--seed', 'muster');
  const evening = fs.readFileSync(path.join(__dirname, '../../examples/first-evening.muster'));
  execFileSync('muster', ['-C', folder, 'run', save(folder, `${
    evening.toString().split('\nstatus ')[0]}
    advance 3 weeks
    character add "${MARKUP}"
    party add Lanterns --with Aldric
    session open Night --with Aldric
    unit add Archers --party Lanterns --member Sefa
    assault open Keep
    assault post Gate --enemy "3 elites" --believed "1 elite" --note XYZZY
    note XYZZY --secret --about Aldric`)]);

  const server = spawn('muster', ['-C', folder, 'serve', '--listen', '127.0.0.1:0', '--json']);
  const executablePath = execFileSync('which', ['chromium']).toString().trim();
  const started = once(server.stdout, 'data');
  const browser = await chromium.launch({ executablePath, args: QUIET });
  const faults = [];
  context.after(async () => {
    await browser.close();
    server.kill();
    await once(server, 'exit');
    fs.rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });
  const open = async (url) => {
    const colorScheme = size === 'phone' ? 'light' : 'dark';
    const page = await browser.newPage({ viewport: SIZES[size], colorScheme });
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('dialog', () => faults.push('a name ran as a script'));
    // As on a home network, where a page on plain HTTP has none.
    await page.addInitScript(() => Object.defineProperty(crypto, 'subtle', {}));
    await page.goto(url);
    await sees(page, 'The Western Reach');
    return page;
  };
  return { folder, muster, open, refereeLink: JSON.parse((await started)[0]).link };
}

function save(folder, script) {
  fs.writeFileSync(path.join(folder, 'script'), script);
  return path.join(folder, 'script');
}

const sees = (page, text) => page.locator('main').getByText(text).first().waitFor();
const follow = (page, name) => page.getByRole('link', { name, exact: true }).first().click();

async function findAndCheckTheMoraleRoll(page) {
  await follow(page, 'Log');
  await follow(page, '10');
  await follow(page, '10.26');
  await sees(page, 'Morale of Orcs, having lost half');
  await sees(page, 'Your browser has worked out this entry\'s dice (52) from the seed');
  const download = page.waitForEvent('download');
  await page.getByText('Save a receipt').click();
  return (await download).path();
}

async function lookBack(page) {
  await follow(page, 'Campaign');
  await sees(page, 'The Western Reach, 1 Kythorn 1492');
  await page.fill('#at', '1 Tarsakh 1492');
  await page.press('#at', 'Enter');
  await sees(page, 'The Western Reach, 1 Tarsakh 1492');
  await follow(page, 'Iron Company');
  await page.reload();
  await sees(page, '33 of level 1');
}

async function visitEveryPage(page, prefix) {
  const pages = ['', 'view=log', 'view=calendar', 'view=leaderboard&BOARD=soldiers',
    'view=dice-stats', 'NAME=Aldric', 'NAME=Lanterns', 'NAME=Iron+Company', 'NAME=Ash+Ford&step=10',
    'NAME=Iron+Company&--soldier=7', 'view=balance&NAME=Aldric', 'view=audit&ENTRY=10',
    'NAME=Night', 'NAME=Archers', 'NAME=Keep'];
  for (const [number, address] of pages.entries()) {
    // A new query loads the page afresh, as a shared address does.
    await page.goto(`${page.url().split(/[?#]/)[0]}?${number}#${address}`);
    await page.locator('main > *').first().waitFor();
    assert.equal(await page.locator('.notice:not(.good)').count(), 0, address);
    assert.doesNotMatch(await page.innerText('main'), /XYZZY/, address);
    assert.ok(await page.evaluate(() => document.body.scrollWidth <= innerWidth), address);
    const shots = process.env.MUSTER_SHOTS;
    if (shots) await page.screenshot({ path: path.join(shots, `${prefix}-${number}.png`) });
  }
}

for (const size of Object.keys(SIZES)) {
  test(`a player checks an old roll, rolls, and looks back (${size})`, async (context) => {
    const { muster, open } = await setTable(context, size);
    const page = await open(muster('invite', 'Sam').link);
    assert.doesNotMatch(page.url(), /token/);
    await sees(page, MARKUP);
    const receipt = await findAndCheckTheMoraleRoll(page);
    assert.ok(muster('check', receipt, '--key', muster('head').key).ok);

    await follow(page, 'Roll');
    await page.getByLabel('Expression').fill('d20');
    await page.getByText('Enter it').dblclick();
    await sees(page, 'Written as entry 21');
    const audit = muster('audit', 'last');
    assert.deepEqual([audit.entry, audit.author, audit.cut.length > 0], [21, 'Sam', true]);
    await lookBack(page);
    await visitEveryPage(page, size);
  });

  test(`a referee runs a battle while a player's page follows (${size})`, async (context) => {
    const { muster, open, refereeLink } = await setTable(context, size);
    const player = await open(muster('invite', 'Sam').link);
    const referee = await open(refereeLink);
    await follow(referee, 'Iron Company');
    await sees(referee, 'Strength');
    await follow(referee, 'battle start');
    await referee.getByLabel('Name *').fill('Wolf Run');
    await referee.getByLabel('A band on the other side').fill('90 Wolves level 1 fearless');
    await referee.getByText('Enter it').click();
    await follow(referee, 'Wolf Run');
    await follow(player, 'Wolf Run');
    await sees(player, 'Step 1 of 1');
    await referee.getByRole('button', { name: 'Round' }).click();
    await sees(player, 'Wolf Run, round 1');
    assert.equal(await player.locator('.clashes a').count(), 29);
    assert.equal(await player.getByRole('button', { name: 'Round' }).count(), 0);
    await follow(player, '‹ Before');
    await sees(player, '90 standing');
  });

  test(`the published site works from disk (${size})`, async (context) => {
    const { folder, muster, open } = await setTable(context, size);
    muster('publish', path.join(folder, 'site'));
    const page = await open(`file://${path.join(folder, 'site/index.html')}`);
    await findAndCheckTheMoraleRoll(page);
    await lookBack(page);
    await visitEveryPage(page, `site-${size}`);
  });
}

test('a referee imports a workbook, and a file that is not UTF-8', async (context) => {
  const { muster, open, refereeLink } = await setTable(context, 'phone');
  const page = await open(refereeLink);
  const enter = async (command, file) => {
    await page.goto(`${page.url().split('#')[0]}#form=import+${command}`);
    await sees(page, `Add ${command} from a spreadsheet`);
    await page.locator('input[type=file]').setInputFiles(file);
    await page.getByText('Enter it').click();
  };
  await enter('characters', { name: 'people.csv', mimeType: 'text/csv',
    buffer: Buffer.from('name\nBjörn\nAda\nBo\n', 'latin1') });
  await sees(page, 'Line 2 of the file is not utf-8 text');
  await page.getByLabel('Encoding').fill('windows-1252');
  await page.getByText('Enter it').click();
  await sees(page, '3 rows entered');
  assert.equal(muster('status', 'Björn').name, 'Björn');

  await enter('awards', path.join(__dirname, '../data/sheets/libreoffice.xlsx'));
  await sees(page, 'looks like a real date');
  await page.getByLabel('Column').first().fill('ignore=Date');
  await page.getByText('Enter it').click();
  await sees(page, '4 rows entered');
  assert.equal(muster('status', 'Ada').xp, 1400);
});

test('a roll whose answer was lost is made once, and a changed one is refused', async (context) => {
  const { muster, open, refereeLink } = await setTable(context, 'phone');
  const page = await open(refereeLink);
  await page.goto(`${page.url().split('#')[0]}#form=roll`);
  const before = muster('verify').size;
  const send = async (expression) => {
    await page.getByLabel('Expression').fill(expression);
    await page.locator('main form button').first().click();
  };
  const loseAnswer = (expression) => new Promise((resolve) => {
    const drop = (route) => route.fetch().then(() => route.abort()).then(resolve);
    page.route('**/api/report', drop, { times: 1 }).then(() => send(expression));
  });
  await loseAnswer('d20');
  await send('d20');
  await sees(page, `Written as entry ${before + 1}`);

  await page.reload();
  await loseAnswer('d6');
  await send('d8');
  await sees(page, `sent before with other values, and wrote entry ${before + 2}`);
  assert.equal(muster('verify').size, before + 2);
});
