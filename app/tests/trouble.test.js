// Second taps, lost answers, races and mistakes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Campaign } from './support/campaign.js';
import { startProxy } from './support/proxy.js';
import { PHONE } from './support/seat.js';
import { ARMY, PEOPLE, setTable } from './support/table.js';

async function fillAward(seat, xp) {
  await seat.tap('Award');
  await seat.tap('Mira');
  await seat.type('XP', xp);
}

test('A second tap does nothing, however slow', async (context) => {
  const { campaign, sit } = await setTable(
    context,
    `${ARMY}
    battle start Ford --army "Iron Company" --foe "90 Orcs level 1 fearless" --front 2`,
  );
  const dana = await sit(campaign.link, PHONE);
  const tapAgain = async ({ x, y }) => {
    for (const wait of [0, 200, 1000]) await sleep(wait).then(() => dana.page.mouse.click(x, y));
    await dana.page.keyboard.press('Escape');
    await dana.settled();
  };
  await fillAward(dana, '10');
  await tapAgain(await dana.press('Award'));
  assert.equal(campaign.ask('status', 'Mira').xp, 10);
  await dana.go('#/s/7');
  await tapAgain(await dana.press('Fight round 1'));
  assert.equal(campaign.ask('status', 'Ford').round, 1);
});

test('After a lost answer the app finds out what happened, even across a reload', async (context) => {
  const { campaign, sit } = await setTable(context, PEOPLE);
  const proxy = await startProxy(context, campaign);
  const dana = await sit(proxy.link);
  for (const [xp, reloads] of [
    ['10', false],
    ['200', true],
  ]) {
    await fillAward(dana, xp);
    proxy.toLose = 1;
    await dana.press('Award');
    await dana.sees('No answer yet', 'dialog');
    await dana.page.keyboard.press('Escape');
    await dana.page.keyboard.press('Escape');
    await dana.sees('No answer yet', 'dialog[open]');
    proxy.down = false;
    if (reloads) await dana.page.reload();
    await dana.sees(`Mira gains ${xp} XP`, 'dialog');
    await dana.tap('Done');
    await dana.go('#/');
  }
  assert.equal(campaign.ask('status', 'Mira').xp, 210);
  await dana.tap('Award');
  assert.equal(await dana.value('XP'), '');
});

test('An undo or a rewind takes back only what its preview showed', async (context) => {
  const { campaign, sit } = await setTable(
    context,
    `${PEOPLE}
    advance 3 days`,
  );
  const dana = await sit();
  await fillAward(dana, '10');
  await dana.press('Award');
  await dana.tap('Undo');
  campaign.run('roll', 'd20', '--by', 'Sam');
  await dana.commit('Undo');
  assert.deepEqual(
    campaign
      .log('--void')
      .filter((entry) => entry.void)
      .map(({ kind }) => kind),
    ['award'],
  );

  await dana.fill('Date shown', 0);
  await dana.tap('Rewind to here');
  await dana.type('Why', 'a dream');
  await dana.sees('These 2 entries');
  campaign.run('roll', 'd12', '--by', 'Sam');
  await dana.tap('Rewind');
  await dana.sees(/These 3 entries[^]*changed while you were looking/);
  assert.equal(campaign.ask('date').date, '4 Hammer 1492');
});

test('What is typed outlasts Back, a reload, a new entry and a refusal', async (context) => {
  const { campaign, sit } = await setTable(context, PEOPLE);
  const dana = await sit();
  await dana.go('#/s/3');
  await dana.tap('Spend');
  await dana.type('Amount', '130');
  await dana.type('What for', 'a mule');
  await dana.page.goBack();
  await dana.tap('Spend');
  await dana.page.reload();
  campaign.run('pay', 'Mira', '10');
  await dana.sees('Mira has 90 sp');
  await dana.tap('Pay');
  assert.deepEqual([await dana.value('Amount'), await dana.value('What for')], ['130', 'a mule']);

  await dana.type('Amount', 'lots');
  await dana.sees(/^Amount[^]*"lots"/, '.field.refused');
  await dana.type('Amount', '130');
  await dana.tap('Award', 'Mira has 90 sp');
  assert.equal(await dana.value('Money'), '40');
  await dana.commit('Award');
  await dana.tap('Spend');
  await dana.commit('Pay');
  assert.equal(campaign.ask('status', 'Mira').money, 0);
});

test('A stopped server is shown, and the app recovers by itself', async (context) => {
  const { campaign, sit } = await setTable(context, PEOPLE);
  const dana = await sit();
  await fillAward(dana, '10');
  await campaign.stop();
  await dana.sees('Offline');
  await dana.tap('Award');
  await dana.sees('nothing was sent');
  campaign.run('award', 'Mira', '--xp', '500');
  await dana.tap('Home');
  await campaign.serve();
  await dana.sees('Mira gains 500 XP');
  assert.doesNotMatch(await dana.text(), /Offline/);
  assert.equal(campaign.ask('status', 'Mira').xp, 500);
});

test('Many tabs of one browser do not hold each other up, and each catches up when it is shown', async (context) => {
  const { campaign, sit } = await setTable(context, PEOPLE);
  const tabs = [];
  for (let tab = 0; tab < 8; tab++) tabs.push(await sit());
  campaign.run('note', 'While you were away');
  await tabs.at(-1).sees('While you were away');
  await tabs[0].sees('While you were away');
});

test('A revoked link is shown at once, and nobody revokes their own unasked', async (context) => {
  const { campaign, sit } = await setTable(context, PEOPLE);
  const sam = await sit(campaign.invite('Sam'));
  const dana = await sit();
  await dana.go('#/settings?tab=players');
  await dana.tap('Revoke', 'Sam');
  await dana.commit('End the links');
  await sam.sees('Your link has been ended');
  assert.doesNotMatch(await sam.text(), /Aldric/);

  await dana.tap('Revoke', 'Dana');
  await dana.tap('End the links');
  await dana.sees('lock yourself out');
  await dana.tap('This is my own link');
  await dana.press('End the links');
  await dana.sees('Your link has been ended');
});

test('Two players in one browser each keep their own name', async (context) => {
  const { campaign, sit } = await setTable(context, PEOPLE);
  const sam = await sit(campaign.invite('Sam'));
  const jo = await sit(campaign.invite('Jo'));
  for (const seat of [sam, jo]) {
    await seat.page.bringToFront();
    await seat.page.reload();
    await seat.tap('Roll');
    await seat.commit('Roll');
  }
  assert.deepEqual(
    campaign.log('--kind', 'roll').map(({ author }) => author),
    ['Sam', 'Jo'],
  );
  const stranger = await sit(campaign.link.split('#')[0]);
  await stranger.sees(/Which is yours\?\s+Sam, player\s+Jo, player/);
});

test('Another campaign at the same address is never sent the token', async (context) => {
  const { campaign, sit } = await setTable(context, PEOPLE);
  const proxy = await startProxy(context, campaign);
  const other = await new Campaign('', 'Another').serve();
  context.after(() => other.remove());
  const dana = await sit(proxy.link);
  await campaign.stop();
  await dana.sees('Offline');
  Object.assign(proxy, { port: other.port, tokens: [] });
  await dana.sees('Another campaign is here now');
  await dana.page.reload();
  await dana.sees('Welcome to Muster');
  assert.deepEqual(proxy.tokens, []);
});

test('What users write stays text', async (context) => {
  const markup = '<img src=x onerror=alert(1)>';
  const { sit } = await setTable(
    context,
    `
    character add "${markup}"
    note "${markup} ![a map](http://192.0.2.7/map.png) [run](javascript:alert(1))" --about "${markup}"`,
  );
  const dana = await sit();
  await dana.go('#/s/2');
  await dana.sees(markup, 'h1');
  await dana.sees(`${markup} a map [run](javascript:alert(1))`);
  assert.equal(await dana.page.$('main img, a[href^=javascript]'), null);
});
