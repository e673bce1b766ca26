// The main work of each screen, done through the screen and then checked in the books.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { ROOT } from './support/campaign.js';
import { PHONE } from './support/seat.js';
import { ARMY, PEOPLE, downloads, setTable } from './support/table.js';

const screenOf = (campaign, name) => `#/s/${campaign.ask('status', name).id}`;

test('An empty campaign leads its referee to the first game', async (context) => {
  const { campaign, sit } = await setTable(context);
  const dana = await sit();
  for (const name of ['Aldric', 'Mira', 'Tor']) {
    await dana.tap('Add a character', 'First steps');
    await dana.type('Name', name);
    await dana.commit('Add the character');
  }
  await dana.tap('Form a party');
  await dana.type('Name', 'Lanterns');
  await dana.tap('Aldric');
  await dana.tap('Mira');
  await dana.commit('Form a party');
  await dana.tap('Open a game session');
  await dana.type('Name of the game', 'The Barrow');
  await dana.tap('All of Lanterns');
  await dana.tap('Tor');
  await dana.commit('Open the game');

  await dana.tap('Roll');
  await dana.tap('d6');
  await dana.tap('d6');
  await dana.tap('Mira');
  await dana.commit('Roll');
  await dana.sees('2d6 for Mira', 'main');
  await dana.tap('Add loot');
  await dana.type('Money', '30');
  await dana.commit('Award');
  await dana.type('Days it took', '5');
  await dana.type('XP each', '400');
  await dana.type('Loot to share', '100');
  await dana.sees(/Aldric\s+1\s+400\s+43.4 sp\s+Mira\s+1\s+400\s+43.3 sp/, '.preview');
  await dana.commit('Close the game');
  await dana.sees(/What each took home[^]*Tor\s+1\s+400\s+43.3 sp/);

  const { money, xp, date } = campaign.ask('status', 'Aldric');
  assert.deepEqual({ money, xp, date }, { money: 43.4, xp: 400, date: '6 Hammer 1492' });
  await dana.tap('Home');
  await dana.tap('+1 week');
  await dana.commit('Move time on');
  await dana.sees('11 Hammer 1492', '.today');
});

test('A player has their own characters first, and rolls, spends and writes', async (context) => {
  const { campaign, sit } = await setTable(context, PEOPLE);
  const sam = await sit(campaign.invite('Sam'), PHONE);
  await sam.sees(/^Home\s+Aldric[^]*70,000 sp[^]*84,000 XP to level 10/, 'main');
  await sam.sees('Sam, player', 'header');
  await sam.tap('Roll');
  assert.doesNotMatch(await sam.commit('Roll'), /Undo/);
  await sam.tap('Spend');
  await sam.type('Amount', '2 gp');
  await sam.commit('Pay');
  await sam.tap('Write');
  await sam.type('Note', 'The **ford** is guarded');
  await sam.commit('Write it down');
  await sam.sees('ford', '.story strong');
  assert.deepEqual(
    campaign
      .log()
      .slice(-3)
      .map(({ kind, author }) => `${kind} ${author}`),
    ['roll Sam', 'pay Sam', 'note Sam'],
  );
  assert.equal(campaign.ask('status', 'Aldric').money, 69_900);

  await sam.go('#/world');
  campaign.run('award', 'Mira', '--xp', '77');
  await sam.page.reload();
  await sam.tap('Home');
  await sam.sees(/Since you last looked[^]*Mira gains 77 XP\.\s+Entry \d+ by Dana\s+Under way/);
});

test('Soldiers are chosen, grouped, trained and promoted', async (context) => {
  const { campaign, sit } = await setTable(context, ARMY);
  const dana = await sit();
  await dana.go(screenOf(campaign, 'Iron Company'));
  const { soldiers } = campaign.ask('status', 'Iron Company');
  for (const { name } of soldiers.slice(0, 3)) await dana.tap(`Choose ${name}`);
  await dana.tap('Group', '3 chosen');
  await dana.type('Group', 'Bows');
  await dana.commit('Put them in the group');

  await dana.tap('Choose none');
  await dana.tap(`Choose ${soldiers[4].name}`);
  await dana.tap('Train', '1 chosen');
  await dana.type('To level', '5');
  await dana.sees(/Cost\s+15,500 sp[^]*Each deserts\s+1, from level 0 to 5\s+\d+%/, '.preview');
  await dana.type('To level', '1');
  await dana.commit('Begin training');
  campaign.run('advance', '1', 'month');
  await dana.sees('1 at level 1');
  await dana.tap('Promote');
  await dana.tap('Bows', 'To command');
  await dana.commit('Appoint');
  const bows = campaign.ask('status', 'Iron Company').groups.find(({ name }) => name === 'Bows');
  assert.equal(bows.size, 3);
  assert.match(bows.commander, new RegExp(soldiers[4].name));
});

test('A battle is built, run, ended and replayed', async (context) => {
  const { campaign, sit } = await setTable(context, ARMY);
  const dana = await sit();
  await dana.tap('Start a battle');
  await dana.type('Name of the battle', 'Ash Ford');
  await dana.tap('Iron Company', 'Our side');
  await dana.type('What they are', 'Orcs');
  await dana.type('How many', '1');
  await dana.sees(/Our side wins\s+(9\d|100)/);
  await dana.type('How many', '200');
  await dana.tap('Fearless');
  await dana.sees(/Our side wins\s+0%/);
  await dana.tap('Led', 'Our side');
  await dana.type('Front', '1');
  await dana.commit('Start the battle');

  await dana.tap('Real dice');
  await dana.press('Fight round 1');
  await dana.sees('Roll real dice', 'dialog');
  await dana.type('What the dice show', '4 9');
  await dana.press('Enter these dice');
  await dana.sees('cannot show 9', 'dialog');
  await dana.type('What the dice show', '4 1');
  await dana.commit('Enter these dice');
  await dana.sees(/Orcs \(\d+\) dies/);
  assert.deepEqual(
    campaign.ask('audit', 'last').dice.map(({ face }) => face),
    [4, 1],
  );

  await dana.tap('Real dice');
  await dana.tap('Orders', 'Orcs');
  await dana.tap('Flanked');
  await dana.commit('Give the order');
  await dana.tap('Reinforce');
  await dana.tap('Add a band', 'Our side');
  await dana.type('What they are', 'Militia');
  await dana.commit('Bring them in');
  assert.deepEqual(
    campaign.ask('status', 'Ash Ford').groups.map(({ name, tactics }) => `${name} ${tactics}`),
    ['Iron Company led', 'Militia ', 'Orcs flanked'],
  );

  await dana.tap('The step before');
  await dana.sees('Step 3 of 4');
  assert.doesNotMatch(await dana.text('main'), /Militia/);
  await dana.tap('The step after');
  campaign.run('battle', 'round');
  await dana.sees('after 2 rounds');

  await dana.tap('End the battle');
  await dana.tap('Iron Company', 'Whose side has won');
  await dana.commit('End the battle');
  assert.equal(campaign.ask('status', 'Ash Ford').state, 'ended, won by our side');
  await dana.fill('Step of the battle', 0);
  await dana.sees(/Orcs\s+200 of 200/);
});

test('An assault shows the truth only to a referee, and a forecast before sending', async (context) => {
  const { campaign, sit } = await setTable(
    context,
    `${PEOPLE}
    unit add Archers --tier veteran --party Lanterns
    assault open Keep`,
  );
  const dana = await sit();
  await dana.tap('Keep', 'Under way');
  await dana.tap('Position');
  await dana.type('Position', 'Gate');
  await dana.type('Who is really there: elites', '3');
  await dana.type('What the players believe: minions', '2');
  await dana.commit('Post enemies');
  await dana.sees(/Believed\s+2 minions\s+In truth, sealed\s+3 elites/);

  const sam = await sit(campaign.invite('Sam'));
  await sam.tap('Keep', 'Under way');
  await sam.tap('Give points');
  await sam.tap('Aldric');
  await sam.commit('Give action points');
  await sam.tap('Gate', 'Against');
  await sam.tap('Archers', 'Send');
  await sam.sees(/Against\s+2 minions/, '.preview');
  assert.doesNotMatch(await sam.text(), /elite|Send them in/);

  await dana.page.bringToFront();
  await dana.tap('Gate', 'Against');
  await dana.tap('Archers', 'Send');
  await dana.tap('Forecast against the truth');
  await dana.sees(/Against\s+3 elites/, '.preview');
  await dana.tap('Ask me each time');
  await dana.press('Send them in');
  await dana.sees('Your call', 'dialog');
  await dana.commit('Yes');
  assert.equal(campaign.ask('status', 'Archers').ap, 0);
  assert.equal(campaign.ask('status', 'Keep').positions[0].hidden, false);
});

test('The chronicle is searched, and its entries are corrected, undone, restored and revealed', async (context) => {
  const { campaign, sit } = await setTable(
    context,
    `${PEOPLE}
    pay Mira 30 --note lantern
    note "A spy" --secret`,
  );
  const dana = await sit();
  await dana.tap('Chronicle');
  await dana.type('Words to look for', 'LANTERN');
  await dana.tap('Money and XP');
  await dana.page.reload();
  await dana.sees(
    /^1 Hammer 1492\s+Mira pays 30 sp. Note: lantern\s+Entry 6 by Dana\s*$/,
    '.story',
  );
  await dana.tap('Actions for entry 6');
  await dana.tap('Correct');
  await dana.type('The right amount', '3');
  await dana.type('Why', 'a slip');
  await dana.commit('Correct it');
  assert.equal(campaign.ask('status', 'Mira').money, 97);

  await dana.go('#/chronicle');
  await dana.tap('Actions for entry 9');
  await dana.tap('Undo');
  await dana.commit('Undo');
  assert.equal(campaign.ask('status', 'Mira').money, 100);
  await dana.tap('Actions for entry 10');
  await dana.tap('Restore');
  await dana.sees('will be brought back');
  await dana.commit('Restore');
  assert.equal(campaign.ask('status', 'Mira').money, 97);

  await dana.tap('Actions for entry 7');
  await dana.tap('Reveal');
  await dana.commit('Reveal it');
  assert.equal(campaign.ask('audit', '7').sealed, false);
});

test('A past date moves every figure, and can be rewound to', async (context) => {
  const { campaign, sit } = await setTable(
    context,
    `${PEOPLE}
    advance 10 days
    pay Mira 40
    advance 10 days
    pay Mira 50
    place add Ford`,
  );
  const dana = await sit();
  await dana.go(screenOf(campaign, 'Mira'));
  await dana.sees(/Money\s+10 sp[^]*The most was 100 sp, on 1 Hammer/);
  await dana.fill('Date shown', 15);
  await dana.sees('This is the past: 16 Hammer 1492', 'header');
  await dana.sees(/Money\s+60 sp/);
  await dana.tap('Statement');
  await dana.sees('Mira pays 40');
  assert.doesNotMatch(await dana.text('main'), /pays 50|Spend/);
  await dana.tap('Chronicle');
  await dana.tap('Money and XP');
  assert.doesNotMatch(await dana.text('main'), /pays 50/);
  await dana.tap('Leaders');
  await dana.tap('Money');
  await dana.sees(/Mira\s+60 sp/);

  await dana.tap('16 Hammer 1492', 'This is the past');
  await dana.tap('5 Hammer 1492');
  await dana.sees(/Mira\s+100 sp/);
  await dana.tap('Rewind to here');
  await dana.sees(/These 5 entries will be voided[^]*Ford is on the map[^]*Mira pays 40/);
  await dana.type('Why', 'a dream');
  await dana.commit('Rewind');
  assert.equal(campaign.ask('date').date, '5 Hammer 1492');
  assert.equal(campaign.ask('status', 'Mira').money, 100);
});

test('The calendar, the boards and the dice', async (context) => {
  const { sit } = await setTable(
    context,
    `${ARMY}
    train "Iron Company"
    award Mira --tally fame=7`,
  );
  const dana = await sit();
  await dana.tap('Calendar');
  await dana.sees(/7 entries\s+Lanterns/, '.month');
  await dana.tap('The month after');
  await dana.sees(/1\s+Training/, '.month');
  await dana.tap('Leaders');
  await dana.tap('Fame');
  await dana.sees(/1\s+Mira\s+7/, '.ranking');
  await dana.tap('Dice');
  await dana.sees(/d4\s+9 rolls/);
});

test('An audit checks the dice in the browser, and its receipt holds', async (context) => {
  const { campaign, sit } = await setTable(
    context,
    `${PEOPLE}
    roll 3d6+1 --for Mira --cut "by the Nine"`,
  );
  const sam = await sit(campaign.invite('Sam'));
  await sam.tap('6.1');
  await sam.sees(/the seed matches it[^]*all 3 dice come out the same/);
  const receipt = await sam.download('Download the receipt', downloads);
  assert.equal(
    campaign.ask('check', receipt, '--key', await sam.value('The campaign’s key')).ok,
    true,
  );

  const audit = campaign.ask('audit', '6');
  audit.dice[1].face = (audit.dice[1].face % 6) + 1;
  const check = (draw) => sam.page.evaluate((one) => window.musterExtras.checkDice(one), draw);
  assert.deepEqual(await check(audit), { fixed: true, faces: false });
  assert.equal((await check({ ...audit, commitment: audit.seed })).fixed, false);
});

test('Sheets are imported from Windows-1252, a workbook and pasted cells', async (context) => {
  const { campaign, sit } = await setTable(context);
  const dana = await sit();
  await dana.tap('Import a sheet');
  await dana.upload(
    campaign.save('people.csv', Buffer.from('Name;Gold\r\nBjörn;12\r\n', 'latin1')),
  );
  await dana.tap('Björn;12');
  await dana.sees(/Rows to enter\s+1/);
  await dana.commit('Enter the rows');
  assert.deepEqual(
    campaign.ask('names').names.map(({ name }) => name),
    ['Björn'],
  );

  await dana.tap('XP and money');
  const paste = async (text) => {
    await (
      await dana.control('textarea', 'Pasted cells')
    ).evaluate(
      (box, value) => Object.assign(box, { value }).dispatchEvent(new Event('input')),
      text,
    );
    await dana.sees('Muster is not sure');
    await (await dana.control('select', 'Read Who as')).select('character');
    await (await dana.control('select', 'Read Bounty as')).select('xp');
  };
  await paste('Who\tBounty\nBjörn\t250\n');
  await dana.commit('Enter the rows');
  await paste('Who\tBounty\nBjörn\t250\nBjörn\t5\n');
  await dana.tap('They are the old rows');
  await dana.sees(/Rows to enter\s+1\s+To skip\s+1\s+XP\s+5/);
  await dana.commit('Enter the rows');
  assert.equal(campaign.ask('status', 'Björn').xp, 255);

  const workbook = path.join(ROOT, 'tests/data/sheets/libreoffice.xlsx');
  campaign.play('character add Ada\ncharacter add Bo');
  await dana.upload(workbook);
  await dana.sees('looks like a real date');
  await (await dana.control('select', 'Read Date as')).select('ignore');
  await dana.commit('Enter the rows');
  assert.equal(campaign.ask('status', 'Ada').xp, 1400);
});

test('Settings change a rule, invite a player and give a backup', async (context) => {
  const { campaign, sit } = await setTable(
    context,
    `${PEOPLE}
    note "A spy" --secret`,
  );
  const dana = await sit();
  await dana.tap('Settings');
  await dana.tap('Change', 'Gang loss');
  await dana.tap('all');
  await dana.commit('Change the rule');
  assert.equal(campaign.ask('rules').rules.find(({ name }) => name === 'gang-loss').value, 'all');

  await dana.tap('Players');
  await dana.tap('Invite', 'Jo');
  await dana.press('Make the link');
  await dana.sees('No phone can open this link', 'dialog');
  const link = await dana.value('The link');
  await dana.tap('Done');
  await dana.tap('Invite', 'Sam');
  await dana.tap('Use another address');
  await dana.type('Address', 'http://192.0.2.7:8420');
  await dana.press('Make the link');
  await dana.page.waitForSelector('.qr path[d^=M]');
  await dana.tap('Done');

  await dana.tap('Backups');
  const backup = await dana.download('Download the backup', downloads);
  assert.ok(fs.readFileSync(backup, 'latin1').includes('A spy'));
  campaign.run('clone', backup, campaign.path('copy'));
  await (await sit(link)).sees('Jo, player');
});

test('Search finds a subject or a rare action, whose form has pickers', async (context) => {
  const { campaign, sit } = await setTable(context, PEOPLE);
  const dana = await sit();
  await dana.type('Search', 'grey');
  await dana.page.keyboard.press('Enter');
  await dana.sees('Greywatch', 'h1');
  await dana.type('Search', 'retire');
  await dana.tap('Retire a character');
  await dana.tap('Mira');
  await dana.commit('Retire a character');
  assert.equal(campaign.ask('status', 'Mira').standing, 'retired');
});
