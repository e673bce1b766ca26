// A receipt is many times the size of its entry, so a site makes one when it is asked for.
// docs/format.md describes the file.
import { BinaryWriter, WireType, base64Encode } from '@bufbuild/protobuf/wire';
import { sha256 } from '@noble/hashes/sha2';
import { concatBytes } from '@noble/hashes/utils';
import { source } from '../campaign/source';
import { factsAt, fromBase64 } from './facts';

/** The RFC 6962 tree, a level at a time. A node without a partner is carried up as it is. */
function levelsOver(entries: Uint8Array[]): Uint8Array[][] {
  const levels = [entries.map((bytes) => sha256(concatBytes(Uint8Array.of(0), bytes)))];
  for (let level = levels[0]!; level.length > 1; levels.push(level)) {
    level = level.flatMap((left, place, all) => {
      const right = all[place + 1];
      return place % 2 ? [] : right ? sha256(concatBytes(Uint8Array.of(1), left, right)) : left;
    });
  }
  return levels;
}

export async function receipt(address: string): Promise<Blob> {
  const [number, roll] = address.split('.').map(Number) as [number, number?];
  const stored = await Promise.all(
    Array.from({ length: source.size }, (_, leaf) => factsAt('entry', leaf + 1, '')),
  );
  const entries = stored.map((one) => fromBase64(one?.bytes as string));
  const levels = levelsOver(entries);
  const proofOf = (entry: number) =>
    levels.flatMap((level, height) => level[((entry - 1) >> height) ^ 1] ?? []);

  const extra = new BinaryWriter().tag(1, WireType.LengthDelimited).bytes(entries[number - 1]!);
  if (roll) extra.tag(2, WireType.Varint).uint32(roll);
  for (const other of stored[number - 1]?.witnesses as number[]) {
    extra.tag(3, WireType.LengthDelimited).fork();
    extra
      .tag(1, WireType.Varint)
      .uint32(other)
      .tag(2, WireType.LengthDelimited)
      .bytes(entries[other - 1]!);
    for (const hash of proofOf(other)) extra.tag(3, WireType.LengthDelimited).bytes(hash);
    extra.join();
  }
  const message = extra.finish();
  const [head] = (await factsAt('head', 0, ''))?.text as string[];
  const lines = [
    'c2sp.org/tlog-proof@v1',
    `extra ${base64Encode(concatBytes(sha256(message), message))}`,
    `index ${number - 1}`,
    ...proofOf(number).map((hash) => base64Encode(hash)),
    '',
    head,
  ];
  return new Blob([lines.join('\n')]);
}
