/** Nothing in a file says which code page it is in, so only the user can tell. */

import type { JSX } from 'preact';

const CODE_PAGES = new Map([
  ['windows-1252', 'Western European'],
  ['windows-1250', 'Central European'],
  ['windows-1251', 'Cyrillic'],
  ['windows-1253', 'Greek'],
  ['windows-1254', 'Turkish'],
  ['windows-1257', 'Baltic'],
  ['windows-1255', 'Hebrew'],
  ['windows-1256', 'Arabic'],
  ['windows-874', 'Thai'],
  ['windows-1258', 'Vietnamese'],
  ['shift_jis', 'Japanese'],
  ['euc-kr', 'Korean'],
  ['gbk', 'Simplified Chinese'],
  ['big5', 'Traditional Chinese'],
  ['macintosh', 'Western, from a Mac'],
]);

export const EncodingChoice = ({
  value,
  onChoose,
}: {
  value: string;
  onChoose: (name: string) => void;
}): JSX.Element => (
  <label class="encoding">
    If names look wrong, choose their encoding:{' '}
    <select aria-label="Encoding" value={value} onChange={({ currentTarget }) => onChoose(currentTarget.value)}>
      {[...new Set([...CODE_PAGES.keys(), value])].map((name) => (
        <option key={name} value={name}>
          {CODE_PAGES.has(name) ? `${CODE_PAGES.get(name)} (${name})` : name}
        </option>
      ))}
    </select>
  </label>
);
