// Works an entry's dice out again, by the formulas of docs/format.md, so that a player need not
// take the server's word. Browsers withhold their own SHA-256 from a page on plain HTTP.
import { hmac } from '@noble/hashes/hmac';
import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from '@noble/hashes/utils';

export interface Draw {
  seed: string;
  commitment: string;
  cut: string;
  dice: { sides: number; face: number }[];
}

function* wordsOf(key: Uint8Array): Generator<number, never> {
  for (let block = 0; ; block++) {
    const bytes = sha256(concatBytes(key, hexToBytes(block.toString(16).padStart(16, '0'))));
    for (let place = 0; place < bytes.length; place += 4)
      yield new DataView(bytes.buffer).getUint32(place);
  }
}

export function checkDice({ seed, commitment, cut, dice }: Draw): {
  fixed: boolean;
  faces: boolean;
} {
  const words = wordsOf(hmac(sha256, hexToBytes(seed), utf8ToBytes(cut)));
  const faces = dice.every(({ sides, face }) => {
    let word = words.next().value;
    while (word >= 2 ** 32 - (2 ** 32 % sides)) word = words.next().value;
    return (word % sides) + 1 === face;
  });
  return { fixed: bytesToHex(sha256(hexToBytes(seed))) === commitment, faces };
}
