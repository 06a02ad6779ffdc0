import { describe, expect, test } from 'vitest';
import { decode } from '../../../src/library/node/files.ts';

const WINDOWS = { '€': '\x80', '”': '\x94' };
const ENCODERS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16': (text) => Buffer.from(text, 'utf16le'),
  'UTF-16 with a mark': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16, high byte first': (text) => Buffer.from(text, 'utf16le').swap16(),
  'UTF-16, high byte first, with a mark': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'Windows-1252': (text) =>
    Buffer.from(
      text.replace(/[€”]/g, (letter) => WINDOWS[letter]),
      'latin1',
    ),
};

describe.each(Object.entries(ENCODERS))('text in %s', (_, encode) => {
  test.each([
    ['nothing', ''],
    ['no accent', 'name,cost\norc,5\n'],
    ['a few letters', '2 élite'],
    ['an accent for its last letter', 'cost,name\n5,café'],
    ['the signs that Latin-1 lacks', 'name;coût;move\nGroß;5 €;3”\n'],
    ['one accent after 300 kB', `${'orc,5\n'.repeat(50_000)}élite,6\n`],
  ])('is read back when it has %s', (_, text) => expect(decode(encode(text))).toBe(text));
});

test.each(['UTF-8', 'UTF-16 with a mark', 'UTF-16, high byte first, with a mark'])('%s holds any script', (name) => {
  for (const text of ['竜', 'имя,цена\nорк,5\n']) expect(decode(ENCODERS[name](text))).toBe(text);
});

test.each(['BMP,cost\nélite,5\n', 'MZ,cost\nélite,5\n'])('%j is read, though a binary file starts so', (text) => {
  for (const encode of Object.values(ENCODERS)) expect(decode(encode(text))).toBe(text);
});

test.each([
  ['windows-1251', 'd0fbf6e0f0fc', 'Рыцарь'],
  ['windows-1250', 'a3f3649f', 'Łódź'],
  ['shift_jis', '97b38b5295ba', '竜騎兵'],
])('%s is read when it is named, and Unicode stays Unicode', (codePage, hex, text) => {
  expect(decode(Buffer.from(hex, 'hex'), codePage)).toBe(text);
  expect(decode(Buffer.from(text), codePage)).toBe(text);
});
