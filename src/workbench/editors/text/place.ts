/** Where the cursor is in a rule file. The text before it is enough to tell, however unfinished that is. */
import { nameKey } from '../../../base/names.ts';

export interface Place {
  /** The keys that lead here, as name keys. Lists add nothing to it. */
  path: string[];
  /** What could be typed. An item of a list may be either a value or the first key of a map. */
  wants: 'key' | 'value' | 'item';
  /** The keys that this map has before the cursor. */
  given: string[];
}

interface Level {
  /** Its column; or, between brackets, the opening one. */
  opening: number | '{' | '[';
  key?: string;
  given: string[];
}

/** Bounded, since it is tried at every quote, closed or not. */
const QUOTED = String.raw`"(?:[^"\\]|\\.){0,500}"|'[^']{0,500}'`;
const BLOCK_KEY = new RegExp(String.raw`^(${QUOTED}|[^\s"'{[#][^#]*?):(?:\s+|$)`);
const FLOW_TOKEN = new RegExp(
  String.raw`\s+|#.*|[{}[\],]|:(?=\s|$)|${QUOTED}|(?:[^{}[\],:\s]|:(?=\S)|\s+(?=[^\s#]))+`,
  'g',
);

const keyIn = (text: string): string => nameKey(text.replace(/^(["'])(.*)\1$/, '$2'));

function readFlow(text: string, levels: Level[]): void {
  let word = '';
  for (const [token] of text.replace(/[&!]\S{1,100}\s/g, '').matchAll(FLOW_TOKEN)) {
    const top = levels[levels.length - 1];
    if (token === '{' || token === '[') levels.push({ opening: token, given: [] });
    else if (typeof top?.opening !== 'string') return;
    else if (token === '}' || token === ']') levels.pop();
    else if (token === ',') top.key = undefined;
    else if (token === ':' && top.key === undefined) {
      top.key = keyIn(word);
      top.given.push(top.key);
    } else if (token.trim() !== '') word = token;
  }
}

/** Nothing in a comment. */
export function placeAfter(before: string): Place | undefined {
  const lines = before.split('\n');
  if (/(^|\s)#/.test(lines[lines.length - 1].replace(/"[^"]*"/g, ''))) return undefined;
  const section = lines.findLastIndex((line) => /^[^\s#{}[\]-]/.test(line));
  const levels: Level[] = [];
  let wants: Place['wants'] = 'key';
  /** The column of the key whose text is a block. */
  let block = Number.POSITIVE_INFINITY;
  for (let at = Math.max(0, section); at < lines.length; at++) {
    const line = lines[at];
    if (at < lines.length - 1 && /^\s*(#|$)/.test(line)) continue;
    if (line.search(/\S|$/) > block) continue;
    block = Number.POSITIVE_INFINITY;
    if (typeof levels.at(-1)?.opening === 'string') {
      readFlow(line, levels);
      continue;
    }
    const [lead] = /^\s*(?:-\s+)*/.exec(line) as RegExpExecArray;
    const isItem = lead.includes('-');
    while (Number(levels.at(-1)?.opening) > lead.length - Number(isItem)) levels.pop();
    if (levels.at(-1)?.opening !== lead.length) levels.push({ opening: lead.length, given: [] });
    const [top, key] = [levels[levels.length - 1], BLOCK_KEY.exec(line.slice(lead.length))];
    top.key = key ? keyIn(key[1]) : undefined;
    if (top.key) top.given.push(top.key);
    wants = key ? 'value' : isItem ? 'item' : 'key';
    const rest = line.slice(lead.length + (key?.[0].length ?? 0)).replace(/^&\S+\s+/, '');
    if (/^[|>]/.test(rest)) [block, wants] = [key ? lead.length : line.search(/\S/), 'value'];
    else if (/^[{[]/.test(rest)) readFlow(rest, levels);
  }
  const top = levels[levels.length - 1];
  if (typeof top.opening === 'string') wants = top.opening === '{' && top.key === undefined ? 'key' : 'value';
  return { path: levels.flatMap(({ key }) => key ?? []), wants, given: top.given };
}

const FORMULAS = new Map(
  Object.entries({
    'templates units gear': 'cost group-cost range files',
    turn: 'move run charge charge-test rule shoot melee aid test when range ranks order simultaneous initiative-each-round',
    terrain: 'crossing-cost rule',
    scenarios: 'score score-each-round',
  }).flatMap(([sections, keys]) => sections.split(' ').map((section) => [section, keys.split(' ')])),
);

/** Whether the value here is written in the rule language. */
export function holdsRule(path: string[]): boolean {
  if (path[0] === 'rules') return path.length > 1;
  if (path[0] === 'counters') return path.length === 2 || path[2] === 'start';
  if (path[0] === 'turn' && path.length === 2) return path[1] === 'initiative-each-round';
  return path.length > 2 && (FORMULAS.get(path[0])?.includes(path[path.length - 1]) ?? false);
}
