// What each test starts with: a served campaign, and seats at it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import { after } from 'node:test';
import { Campaign } from './campaign.js';
import { IN_FIREFOX, Seat, launch } from './seat.js';

export const downloads = fs.mkdtempSync(`${os.tmpdir()}/muster-downloads-`);
const browser = await launch(downloads);
if (!IN_FIREFOX) {
  await (
    await browser.target().createCDPSession()
  ).send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: downloads });
}

after(async () => {
  await browser.close();
  fs.rmSync(downloads, { recursive: true });
});

export const PEOPLE = `
  character add Aldric --class fighter --level 9 --cha 16 --xp 300000 --money 70000 --player Sam
  character add Mira --class wizard --level 4 --money 100 --player Jo
  party add Lanterns --with Aldric,Mira
  stronghold add Greywatch --owner Aldric --beds 60 --cleared
`;

export const ARMY = `${PEOPLE}
  army raise "Iron Company" --general Aldric --stronghold Greywatch
`;

/** All seats share one browser's storage, as its tabs do. No page may have thrown an error by the end. */
export async function setTable(test, script) {
  const campaign = await new Campaign(script, test.name.slice(0, 50).trim()).serve();
  const faults = [];
  const seats = [];
  test.after(async () => {
    await Promise.all(seats.map(({ page }) => page.close()));
    await campaign.remove();
    assert.deepEqual(faults, []);
  });
  const sit = async (address = campaign.link, size = undefined) => {
    seats.push(await Seat.take(browser, address, size, faults));
    return seats.at(-1);
  };
  return { campaign, sit };
}
