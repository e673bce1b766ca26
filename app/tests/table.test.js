// An open table's books: games to come, items, shares, requests and upkeep.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { IN_FIREFOX, PHONE } from './support/seat.js';
import { PEOPLE, downloads, setTable } from './support/table.js';

const held = (campaign, name) =>
  campaign.ask('inventory', name).items.map((item) => `${item.count} ${item.name}`);

test('A player buys, uses and hands over from the shop that a referee stocks', async (context) => {
  const { campaign, sit } = await setTable(context, PEOPLE);
  const dana = await sit();
  await dana.tap('Items');
  await dana.tap('Stock the shop');
  await dana.type('Item', 'Torch, 50%/h');
  await dana.type('Price in the shop', '2');
  await dana.commit('Put it in the shop');

  const jo = await sit(campaign.invite('Jo'), PHONE);
  await jo.tap('Shop');
  await jo.tap('Buy');
  await jo.type('How many', '51');
  await jo.sees('Mira has 100 sp');
  await jo.type('How many', '9');
  await jo.tap('One more');
  assert.match(await jo.commit('Buy'), /leaves Mira with 80 sp/);
  await jo.tap('Home');
  await jo.tap('Inventory');
  await jo.tap('Use', 'Torch');
  await jo.commit('Use it up');
  await jo.tap('Give', 'Torch');
  await jo.type('How many', '4');
  await jo.tap('Aldric', 'To whom');
  await jo.commit('Hand it over');
  assert.deepEqual(
    [held(campaign, 'Mira'), held(campaign, 'Aldric')],
    [['5 Torch, 50%/h'], ['4 Torch, 50%/h']],
  );
  await jo.tap('Torch, 50%/h', 'Inventory');
  await jo.sees(/Mira gives 4 × Torch[^]*Mira buys 10/);
});

test('A game is closed by shares, corrected, and its haul sold and identified', async (context) => {
  const { campaign, sit } = await setTable(
    context,
    `${PEOPLE}
    character add Pip --retainer-of Mira
    session open Night --with Lanterns`,
  );
  const dana = await sit();
  await dana.tap('Night');
  await dana.tap('Someone joins');
  await dana.tap('Pip');
  await dana.commit('Bring them in');
  await dana.tap('Add treasure');
  await dana.type('Item', 'Idol');
  await dana.type('What it really is', 'XYZZY');
  await dana.commit('Add it');
  await dana.type('Loot to share', '500');
  await dana.sees(/Pip\s+0.5\s+0\s+100 sp/, '.preview');
  await dana.tap('Change someone’s share');
  await dana.type('Aldric', '3.5', 'Shares');
  await dana.type('Report', 'We **won**.');
  await dana.sees(/Aldric\s+3.5\s+0\s+350 sp/, '.preview');
  await dana.commit('Close the game');
  await dana.sees('We won.');

  await dana.tap('Correct', 'What each took home');
  await dana.type('The right XP each', '10');
  await dana.type('Why', 'I forgot');
  await dana.commit('Correct it');
  const jo = await sit(campaign.invite('Jo'), PHONE);
  await jo.go('#/item?name=Idol');
  assert.doesNotMatch(await jo.page.content(), /XYZZY|Identify/);

  await dana.page.bringToFront();
  await dana.tap('Sell', 'Idol');
  await dana.type('What it fetches', '100');
  await dana.commit('Sell it');
  const { money, xp } = campaign.ask('status', 'Pip');
  assert.deepEqual([money, xp], [60, 5]);
  await dana.go('#/item?name=Idol');
  await dana.tap('Identify');
  await dana.commit('Identify it');
  await jo.sees('XYZZY');
});

test('A player asks, and a referee approves in one tap or declines', async (context) => {
  const { campaign, sit } = await setTable(context, PEOPLE);
  const jo = await sit(campaign.invite('Jo'), PHONE);
  await jo.tap('Inventory');
  await jo.tap('Downtime');
  await jo.type('What they do', '--carousing');
  await jo.type('What it costs', '80');
  await jo.commit('Ask the referee');
  await jo.tap('Ask for XP or money');
  await jo.type('XP', '50');
  await jo.commit('Ask the referee');

  // A form's button turns to asking, where a house rule calls for that.
  campaign.run('rules', 'set', 'player-spending', 'approve');
  await jo.tap('Spend');
  await jo.type('Amount', '30');
  await jo.tap('Pay');
  await jo.commit('Ask the referee');
  assert.equal(campaign.ask('status', 'Mira').money, 100);

  const dana = await sit();
  await dana.commit('Approve', 'Mira pays 30 sp');
  await dana.sees(/Mira has 70 sp[^]*stays open/);
  await dana.commit('Approve', 'Mira gains 50 XP');
  await dana.tap('Decline');
  await dana.type('Why', 'You are broke');
  await dana.commit('Decline it');
  const { money, xp } = campaign.ask('status', 'Mira');
  assert.deepEqual([money, xp, campaign.ask('proposals').proposals], [70, 50, []]);
  await dana.go(`#/entry/${campaign.size - 1}`);
  await dana.sees(/Asked for by\s+Jo[^]*Approved by\s+Dana/);
  await jo.page.bringToFront();
  await jo.go('#/proposals');
  await jo.sees('You are broke');
});

test('Players take seats in a planned game, each in their own time zone', async (context) => {
  const { campaign, sit } = await setTable(context, PEOPLE);
  const dana = await sit();
  if (!IN_FIREFOX) await dana.page.emulateTimezone('Europe/Paris');
  await dana.tap('Games');
  await dana.tap('Plan a game');
  await dana.type('Name of the game', 'Night');
  await dana.fill(
    'When',
    IN_FIREFOX
      ? new Date('2099-01-09T18:00Z').toLocaleString('sv').slice(0, 16).replace(' ', 'T')
      : '2099-01-09T19:00',
  );
  await dana.type('Seats', '1');
  await dana.commit('Plan the game');
  assert.equal(campaign.ask('status', 'Night').when, '2099-01-09T18:00:00Z');

  const jo = await sit(campaign.invite('Jo'), PHONE);
  if (!IN_FIREFOX) await jo.page.emulateTimezone('America/New_York');
  await jo.commit('Take a seat with Mira');
  await jo.tap('Games');
  if (!IN_FIREFOX) await jo.sees(/1:00\sPM EST/);
  assert.match(
    fs.readFileSync(await jo.download('Add to my calendar', downloads), 'utf8'),
    /DTSTART:20990109T180000Z/,
  );
  const sam = await sit(campaign.invite('Sam'), PHONE);
  await sam.commit('Wait for a seat with Aldric');
  await sam.sees('Aldric is number 1 in line');
  await jo.page.bringToFront();
  await jo.commit('Withdraw');
  await sam.sees('Aldric has a seat');

  await dana.page.bringToFront();
  await dana.tap('Open the game');
  await dana.commit('Open the game');
  assert.deepEqual(
    campaign.ask('status', 'Night').members.map(({ name }) => name),
    ['Aldric'],
  );
});

test('Upkeep runs into debt, which its player repays, and an heir takes the rest', async (context) => {
  const { campaign, sit } = await setTable(context, PEOPLE);
  const dana = await sit();
  await dana.tap('Upkeep');
  await dana.tap('Begin an upkeep');
  await dana.type('Name', 'Rent');
  await dana.type('Amount', '40');
  await dana.tap('Week');
  await dana.tap('Mira', 'Who pays');
  await dana.tap('Aldric', 'Who is paid');
  await dana.commit('Begin it');
  await dana.tap('Set a reminder');
  await dana.type('When', '5 Hammer');
  await dana.type('What happens then', 'The fair');
  await dana.commit('Set the reminder');
  await dana.tap('Calendar');
  await dana.sees(/Reminder[^]*Rent[^]*Rent/, '.month');
  await dana.tap('Home');
  await dana.tap('+1 month');
  assert.match(await dana.commit('Move time on'), /The fair[^]*Rent × 3\s+Mira\s+100 sp\s+20 sp/);

  campaign.run('award', 'Mira', '--money', '120');
  const jo = await sit(campaign.invite('Jo'), PHONE);
  await jo.sees(/Debt\s+20 sp/);
  await jo.tap('Inventory');
  await jo.tap('Repay');
  await jo.commit('Repay');

  await dana.page.bringToFront();
  await dana.go('#/named/Mira');
  await dana.tap('Record their death');
  await dana.tap('Aldric', 'Their heir');
  await dana.type('Tax', '10');
  await dana.commit('Record the death');
  assert.equal(campaign.ask('status', 'Aldric').money, 70_000 + 120 + 90);
});

test('Items are imported, and a class is given its levels', async (context) => {
  const { campaign, sit } = await setTable(context, `${PEOPLE}\naward Mira --xp 12000`);
  const dana = await sit();
  await dana.go('#/import?tab=items');
  await dana.upload(campaign.save('hoard.csv', 'Item,Qty,Owner,Value\nOpal,3,Mira,50\n'));
  await dana.commit('Enter the rows');
  assert.deepEqual(held(campaign, 'Mira'), ['3 Opal']);
  await dana.tap('Settings');
  await dana.tap('Give a class its levels');
  await dana.type('Class', 'Wizard');
  await dana.type('XP for level', '2500 5000 10000 20000');
  await dana.commit('Give it these levels');
  await dana.go('#/named/Mira');
  await dana.sees('8,000 XP to level 5');
  await dana.go('#/settings?tab=backups');
  await dana.tap('Check it');
  await dana.sees('All is well');
});
