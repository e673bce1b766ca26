// The published site, opened from disk beside the live app. MUSTER_CRAWL=EXAMPLE crawls that example.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { example } from './support/campaign.js';
import { downloads, setTable } from './support/table.js';

// Some of everything, with names and coins that change, clocks that part, and entries taken back.
const SEASON = `
  character add Ada --class fighter --level 3 --money 9000 --player Sam
  character add Bo --on -2d
  party add Owls --with Ada,Bo
  stronghold add Keep --owner Ada --cleared --beds 2
  army raise Host --general Ada --stronghold Keep
  session open Night --with Bo --place Keep
  roll d20 --for Bo
  note XYZZY --secret --about Bo
  item add Idol --to Night --count 2 --value 5 --truly Cursed
  session close --days 9 --xp 50 --loot 30 --report "All *well*."
  item add Oil --to Ada --price 2
  upkeep add Rent --every 4d --amount 9 --from Bo --to Ada
  remind +6d XYZZY --secret
  remind +6d "The fair"
  session plan Dawn --when 2099-01-09T19:00Z --seats 1
  session signup Dawn Ada
  advance 2 days
  item identify Idol --value 50
  item set Oil --value 1
  item sell Idol Night 8
  amend 12 --xp 60 --reason slip
  battle start Ford --army Host --foe "2 Orcs level 1 fearless" --ally "2 Hounds level 0 fearless"
  battle kill --group Host --reason "a rockfall"
  battle round
  battle end
  pay Ada 5
  undo
  advance 2 days
  rename Ada Adah
  rules set coins "bit=1"
  unit add Levy --party Owls
  assault open Tower
  assault post Gate --enemy "7 solos" --believed "1 minion"
  award Adah --tally fame=2
  advance 2 days
  character die Bo
  award Adah --money 7 --on -3d
  advance 20 days
  place add Mirage
  pay Adah 1
  rewind -7d --reason "a dream"`;

// What a visitor reads, and where they can go. The rest is for those who can act.
async function read(seat, address) {
  await seat.go(address);
  return seat.page.evaluate(async () => {
    [...document.querySelectorAll('button')]
      .find(({ innerText }) => innerText === 'As a table')
      ?.click();
    await new Promise((resolve) => setTimeout(resolve));
    const copy = document.querySelector('main').cloneNode(true);
    for (const part of copy.querySelectorAll('.live, .buttons:empty')) part.remove();
    const links = [
      ...copy.querySelectorAll('a[href^="#"]'),
      ...document.querySelectorAll('.navigation a'),
    ];
    return {
      date: document.querySelector('.when').innerText,
      text: copy.textContent,
      links: links.map(({ hash }) => hash).filter((hash) => !/^#\/(more|proposals)/.test(hash)),
    };
  });
}

// A tab that is only the default is the same screen.
function tidied(address) {
  const [place, search] = address.split('?');
  const query = new URLSearchParams(search);
  for (const [name, usual] of [
    ['record', 'history'],
    ['tab', 'roster'],
    ['tab', 'characters'],
    ['tab', 'shop'],
    ['board', 'xp'],
  ]) {
    if (query.get(name) === usual) query.delete(name);
  }
  query.sort();
  return `${place}?${query}`;
}

test('The published site agrees with the live app on every date, and no link is dead', async (context) => {
  const { campaign, sit } = await setTable(
    context,
    process.env.MUSTER_CRAWL ? example(process.env.MUSTER_CRAWL) : SEASON,
  );
  campaign.run('publish', campaign.path('site'));
  const site = await sit(pathToFileURL(campaign.path('site/index.html')).href);
  const days = await site.page.evaluate(() => window.musterSource.site.days);
  assert.ok(days.length > 5);

  // These are reached by buttons, which a crawl does not press.
  const { names } = campaign.ask('names', '--ended');
  const steps = names
    .filter(({ kind }) => kind === 'battle')
    .flatMap(({ id, name }) => campaign.log(name).map(({ entry }) => `/s/${id}?step=${entry}`));
  const filters = [
    'void=1',
    'topic=money',
    'topic=sealed',
    'search=FALL',
    `from=${days[2]}&to=${days[4]}`,
    `about=${names[0].id}&void=1`,
  ];
  const starts = [
    '/?',
    ...steps,
    ...filters.map((filter) => `/chronicle?${filter}`),
    '/items?search=oi',
    `/calendar?month=${days[0]}`,
    `/s/${names[0].id}?record=statement&all=1`,
  ];

  const audited = new Set();
  const voided = campaign
    .log('--void')
    .filter((entry) => entry.void)
    .map(({ entry }) => entry);
  const linked = new Set();
  let pages = 0;
  for (const day of [undefined, ...days]) {
    // Each date has a link of its own, so that a player's allowance of requests does not slow the crawl.
    const live = await sit(campaign.invite('Visitor'));
    const found = new Set(
      starts.map((start) => tidied(`#${start}${day === undefined ? '' : `&at=${day}`}`)),
    );
    for (const address of found) {
      const [served, stored] = await Promise.all([read(live, address), read(site, address)]);
      assert.deepEqual(stored, served, address);
      assert.doesNotMatch(stored.text, /XYZZY|solos|could not be drawn/, address);
      // A link to what was taken back leads to the entry that made it.
      if (linked.has(address) && !voided.some((id) => address.startsWith(`#/s/${id}?`)))
        assert.doesNotMatch(
          stored.text,
          /no such|not here on|not in the campaign|missing or damaged/,
          address,
        );
      for (const link of stored.links) {
        // An audit is the same on every date.
        const audit = /^#\/entry\/[\d.]+/.exec(link)?.[0];
        if (!audit || !audited.has(audit)) for (const set of [found, linked]) set.add(tidied(link));
        audited.add(audit);
      }
      pages++;
    }
    await live.page.goto('about:blank');
  }
  context.diagnostic(`${pages} pages on ${days.length} dates and today`);

  await site.page.bringToFront();
  for (const entry of ['2', `${campaign.ask('audit', 'last').entry}.1`]) {
    await site.go(`#/entry/${entry}`);
    assert.equal(
      fs.readFileSync(await site.download('Download the receipt', downloads), 'utf8'),
      campaign.run('receipt', entry),
    );
  }
});
