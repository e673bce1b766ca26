// Every screen and form, empty and full, as a phone and a screen reader meet it.
// MUSTER_PICTURES=DIR saves a picture of each.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { example } from './support/campaign.js';
import { DESKTOP, PHONE } from './support/seat.js';
import { setTable } from './support/table.js';

const AXE = fs.readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const LONG = 'Ermengarde-of-the-Seven-Towers-beyond-the-Sundered-Sea';

const YEAR = `${example('a-year-of-war')}
  character add ${LONG} --player Sam --class fighter
  note "See https://example.org/${'a-long-address/'.repeat(12)}" --about ${LONG}
  battle start "Barrow Gate" --army "Black Wings: led spears" --foe "30 Wights level 1 fearless" --front 6
  battle round
  item add ${LONG} --to Aldric --count 2 --price 9 --value 5 --text "It hums." --truly Cursed
  item add Gem --to "The King Wakes"
  upkeep add Rent --every 1d --amount 90000 --from Aldric,${LONG} --to Mira
  remind +9d "The fair" --secret
  advance 1 day
  session plan "Deeper still" --when 2099-01-09T19:00Z --seats 1 --text "Bring *rope*."
  session signup "Deeper still" ${LONG}
  session signup "Deeper still" Mira
  propose award Aldric --xp 5 --by Sam`;

const COMMON = [
  '/',
  '/world',
  '/world?tab=armies',
  '/world?tab=games',
  '/chronicle',
  '/calendar',
  '/leaders',
  '/dice',
  '/more',
  '/settings',
  '/settings?tab=players',
  '/settings?tab=backups',
  '/settings?tab=you',
  '/import',
  '/games',
  '/items',
  '/items?tab=held',
  '/upkeep',
  '/proposals',
];

function subjectScreens(campaign) {
  const id = (name) => campaign.ask('status', name).id;
  const names = [
    'Aldric',
    LONG,
    'Lanterns',
    'Greywatch',
    'Old Guard',
    'Iron Company',
    'Barrow Gate',
    'Siege of Greywatch',
    'Black Keep',
    'The King Wakes',
    'The Long Night',
    'Rent',
  ];
  const round = campaign.log('Barrow Gate').at(-1).entry;
  const spring = campaign.ask('date', '3 Tarsakh 1492').day;
  return [
    ...names.map((name) => `/s/${id(name)}`),
    `/s/${id('Aldric')}?record=statement`,
    `/s/${id('Iron Company')}?tab=fallen`,
    `/s/${id('Iron Company')}?at=${spring}`,
    `/s/${id('Iron Company')}/soldier/1`,
    `/item?name=${LONG}`,
    `/entry/${round}`,
    `/entry/${round}.1`,
  ];
}

async function faultsOf(seat) {
  const faults = await seat.page.evaluate(async () => {
    const { scrollWidth, clientWidth } = document.documentElement;
    const { violations } = await window.axe.run({ resultTypes: ['violations'] });
    return [
      ...(scrollWidth > clientWidth ? ['it scrolls sideways'] : []),
      ...violations
        .filter(({ impact }) => ['serious', 'critical'].includes(impact))
        .map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    ];
  });
  const talk = /`|\s--[a-z]|muster [a-z]|could not be drawn|undefined|NaN|\[object/.exec(
    await seat.text(),
  );
  return talk
    ? [...faults, `it says ${talk.input.slice(talk.index - 20, talk.index + 30)}`]
    : faults;
}

async function inspect(seat, addresses, look) {
  await seat.page.emulateMediaFeatures([
    { name: 'prefers-color-scheme', value: look.includes('dark') ? 'dark' : 'light' },
  ]);
  await seat.page.evaluate(AXE);
  const faults = [];
  for (const address of addresses) {
    await seat.go(`#${address}`);
    faults.push(...(await faultsOf(seat)).map((fault) => `${address}: ${fault}`));
    if (!process.env.MUSTER_PICTURES) continue;
    await seat.page.screenshot({
      path: `${process.env.MUSTER_PICTURES}/${look}${address.replace(/\W/g, '-')}.png`,
      fullPage: true,
    });
  }
  assert.deepEqual(faults, []);
}

test('An empty campaign', async (context) => {
  const { campaign, sit } = await setTable(context);
  await inspect(await sit(campaign.link, PHONE), COMMON, 'empty-dark');
});

test('A year of war', async (context) => {
  const { campaign, sit } = await setTable(context, YEAR);
  const screens = [...COMMON, ...subjectScreens(campaign)];
  const dana = await sit(campaign.link, PHONE);
  await context.test('on the referee’s phone', () => inspect(dana, screens, 'phone-light'));
  const everyForm = async (seat, more) => {
    await seat.go(more);
    const forms = await seat.page.$$eval('main a[href^="#/do/"]', (links) =>
      links.map(({ hash }) => hash.slice(1)),
    );
    assert.ok(forms.length > 60);
    await inspect(seat, forms, 'form-light');
  };
  await context.test('in every form', () => everyForm(dana, '#/more'));
  await context.test('in each dialog', async () => {
    await dana.go('#/do/roll');
    await dana.press('Roll');
    await dana.sees('It is written');
    assert.deepEqual(await faultsOf(dana), []);
    await dana.tap('Done');
    await dana.tap('2 Nightal 1492');
    assert.deepEqual(await faultsOf(dana), []);
  });
  const sam = await sit(campaign.invite('Sam'), DESKTOP);
  await context.test('on a player’s desktop', () => inspect(sam, screens, 'desktop-dark'));
  await context.test('in all that a player can ask for', () => everyForm(sam, '#/more?tab=ask'));
});
