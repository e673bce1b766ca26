// Prints the app's tables of docs/performance.md. With --quick the long log has 100,000 entries.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Campaign, example } from './support/campaign.js';
import { PHONE, Seat, launch } from './support/seat.js';

const RUNS = 5;
const LINK = { latency: 150, download: 1_600_000 / 8, upload: 750_000 / 8 };
const SLOWING = 4;
const LONG_LOG = process.argv.includes('--quick') ? 100_000 : 1_000_000;

const median = (figures) => figures.sort((one, other) => one - other)[figures.length >> 1];
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const grouped = (number) => Math.round(number).toLocaleString('en');
const lines = (count, line) => Array.from({ length: count }, (_, place) => line(place)).join('\n');

function table(...headings) {
  console.log();
  row(...headings);
  console.log(`|---|${'--:|'.repeat(headings.length - 1)}`);
}

const BATTLE =
  'battle start "Barrow Gate" --army "Black Wings" --foe "30 Wights level 1 fearless" --front 6\nbattle round';
const year = () => new Campaign(`${example('a-year-of-war')}\n${BATTLE}`);

function withGreatArmy(campaign) {
  const roster = campaign.save('roster.csv', 'level,count\n0,6000\n1,3000\n2,1000');
  campaign.play(`character add Xerxes --class fighter --level 9 --on -20d
    stronghold add Susa --owner Xerxes --cleared --on -20d
    army raise Immortals --general Xerxes --stronghold Susa --roster "${roster}" --on -20d
    soldier dismiss Immortals 1`);
  return campaign;
}

// Awards to everyone, spread over the year.
function withLongLog(campaign) {
  const names = campaign.ask('status').characters.map(({ name }) => name);
  const dates = Array.from({ length: 300 }, (_, days) => campaign.ask('date', `-${days}d`).date);
  const awards = lines(
    LONG_LOG,
    (place) => `${dates[place % dates.length]},${names[place % names.length]},${1 + (place % 97)}`,
  );
  campaign.run('import', 'awards', campaign.save('awards.csv', `date,character,money\n${awards}`));
  return campaign;
}

// Runs in the page. It resolves, with the time, once a frame has shown all that was waited for.
function drawn(selector = 'h1', words = '') {
  return new Promise((resolve) => {
    const check = () => {
      const ready =
        document.documentElement?.dataset.awaited === '0' && !document.querySelector('.loading');
      if (!ready || !document.querySelector(selector)?.textContent.includes(words)) return;
      changes.disconnect();
      requestAnimationFrame(() =>
        setTimeout(() => resolve(performance.timeOrigin + performance.now())),
      );
    };
    const changes = new MutationObserver(check);
    changes.observe(document, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ['data-awaited'],
    });
  });
}

async function slow(page) {
  await page.emulateCPUThrottling(SLOWING);
  await page.emulateNetworkConditions(LINK);
}

async function firstScreen(browser, link) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  await page.setViewport(PHONE);
  await slow(page);
  await page.evaluateOnNewDocument(`window.first = (${drawn})('.card.own')`);
  await page.goto(link);
  const time = await page.evaluate(async () => (await window.first) - performance.timeOrigin);
  await page.waitForFunction(() => window.musterExtras);
  // All that was asked for by then, but for the scripts that nothing on it waits for.
  const kilobytes = await page.evaluate(() =>
    performance
      .getEntries()
      .filter(({ name }) => !/(extras|later)\.js$/.test(name))
      .reduce((sum, { transferSize = 0 }) => sum + transferSize / 1000, 0),
  );
  await context.close();
  return { time, kilobytes };
}

async function timeApp(browser, campaign, army) {
  await campaign.serve();
  const times = {};
  const note = (work, time) => (times[work] ??= []).push(time);
  const screen = (name) => `#/s/${campaign.ask('status', name).id}`;
  const daysAgo = (days) => campaign.ask('date', `-${days}d`).day;
  const moves = {
    'To an army': screen(army),
    'To another date, on the army': `${screen(army)}?at=${daysAgo(10)}`,
    'To a character': screen('Aldric'),
    'To another date, on the character': `${screen('Aldric')}?at=${daysAgo(100)}`,
    'To a battle': screen('Siege of Greywatch'),
    'To a game session': screen('The Long Night'),
    'To an assault': screen('Black Keep'),
    'To the chronicle': '#/chronicle',
    'To the calendar': '#/calendar',
    'To the leaders': '#/leaders',
    'To the dice': '#/dice',
    'To an audit': '#/entry/46.1',
    'To another date, at home': `#/?at=${daysAgo(150)}`,
  };
  for (let run = 0; run < RUNS; run++) {
    const link = campaign.invite('Sam');
    const { time, kilobytes } = await firstScreen(browser, link);
    note('The first screen, with nothing cached', time);
    note('Its kilobytes', kilobytes);

    const context = await browser.createBrowserContext();
    const { page } = await Seat.take(context, link, PHONE);
    await page.evaluate(() => void (document.adoptedStyleSheets = []));
    await page.waitForFunction(() => window.musterExtras);
    await page.evaluate(`window.drawn = ${drawn}`);
    await slow(page);
    const shown = page.evaluate((words) => window.drawn('.story', words), `News ${run}`);
    await sleep(300);
    await fetch(`http://127.0.0.1:${campaign.port}/api/command`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${link.split('=')[1]}` },
      body: JSON.stringify({ command: 'note', arguments: { TEXT: `News ${run}` } }),
    });
    const written = Date.now();
    note('A new entry, on another open page', (await shown) - written);
    for (const [work, address] of Object.entries(moves)) {
      await sleep(200);
      note(
        work,
        await page.evaluate(async (hash) => {
          const [start, end] = [performance.timeOrigin + performance.now(), window.drawn()];
          location.hash = hash;
          const time = await end;
          // What is drawn a frame later must not have asked anything more.
          await new Promise((resolve) => setTimeout(resolve, 600));
          const askedLate = performance
            .getEntriesByType('resource')
            .some(
              ({ name, startTime }) =>
                name.endsWith('/data') && performance.timeOrigin + startTime > time,
            );
          if (askedLate) throw new Error(`${hash} took a second round trip.`);
          return time - start;
        }, address),
      );
    }
    await context.close();
  }
  await campaign.remove();
  return times;
}

// An open table: 20 players, of whom five come to each game, with rolls, a note and purchases.
function openTable(games) {
  const who = (game, seat) => `Hero${(game * 7 + seat * 3) % 20}`;
  return [
    lines(
      20,
      (place) => `character add Hero${place} --class fighter --money 500 --player Player${place}`,
    ),
    lines(8, (place) => `place add Ruin${place}`),
    lines(
      games,
      (
        game,
      ) => `session open "Game ${game}" --with ${[0, 1, 2, 3, 4].map((seat) => who(game, seat))} --place Ruin${game % 8}
      ${lines(3, (seat) => `roll d20+${seat} --for ${who(game, seat)}`)}
      note "They found room ${(game * 37) % 101}, and left it ${game % 3 ? 'cleared' : 'burning'}." --about Ruin${game % 8}
      session close --days ${1 + (game % 4)} --xp ${100 + ((game * 53) % 900)} --loot ${200 + ((game * 131) % 3000)}
      pay ${who(game, 1)} ${5 + (game % 30)}
      advance 3 days`,
    ),
  ].join('\n');
}

async function timeSite(games) {
  const campaign = new Campaign(openTable(games));
  const start = performance.now();
  campaign.run('publish', campaign.path('site'));
  const time = performance.now() - start;
  campaign.run('export', 'archive', '--players', '-o', campaign.path('archive'));
  const files = [
    'source.js',
    ...fs.readdirSync(campaign.path('site/answers')).map((name) => `answers/${name}`),
  ];
  const site = files.reduce(
    (sum, name) => sum + fs.statSync(campaign.path(`site/${name}`)).size,
    0,
  );
  const archive = fs.statSync(campaign.path('archive')).size;
  row(
    `${games} game sessions`,
    `${grouped(archive / 1000)} KB`,
    `${grouped(site / 1000)} KB`,
    (site / archive).toFixed(1),
    `${grouped(time)} ms`,
  );
  await campaign.remove();
}

const browser = await launch();
const columns = [
  await timeApp(browser, year(), 'Iron Company'),
  await timeApp(browser, withGreatArmy(year()), 'Immortals'),
  await timeApp(browser, withLongLog(year()), 'Iron Company'),
];
await browser.close();
table(
  'The app, on a slow phone',
  'A year of war',
  'With an army of 10,000',
  `With ${grouped(LONG_LOG)} entries`,
  'Worst ratio',
);
for (const work of Object.keys(columns[0])) {
  const figures = columns.map((times) => median(times[work]));
  row(
    work,
    ...figures.map((figure) => `${grouped(figure)} ${work === 'Its kilobytes' ? 'KB' : 'ms'}`),
    (Math.max(...figures.slice(1)) / figures[0]).toFixed(2),
  );
}

table(
  'The published site',
  'The players’ archive',
  'The site, besides the app',
  'Ratio',
  'Time to publish',
);
for (const games of [40, 400]) await timeSite(games);
