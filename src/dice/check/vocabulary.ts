import type { Owner, Type, Value } from '../program.ts';
import type { Table } from '../table.ts';

interface Declared {
  name: string;
  type: Type;
}

/** One that `varies` from battle to battle is asked for, like a global. The rest are constants. */
export interface Option extends Declared {
  value: Value;
  varies?: boolean;
}

/** A name after `self.`, `target.` or `weapon.`. */
export interface Member extends Declared {
  kind: 'stat' | 'counter' | 'state';
}

/** The names that rules may use. Every map is keyed by name key, and holds the name as the designer wrote it. */
export interface Vocabulary {
  members: Record<Owner, Map<string, Member>>;
  /** Bare names that the situation answers, such as `round`. */
  globals: Map<string, Declared>;
  options: Map<string, Option>;
  tables: Map<string, Table>;
  tags: Map<string, string>;
  statuses: Map<string, string>;
  roles: Map<string, string>;
  /** Every word that a stat, an option or a table holds. */
  words: Map<string, string>;
}

/** For a bare roll, outside any game. */
export function emptyVocabulary(): Vocabulary {
  return {
    members: { self: new Map(), target: new Map(), weapon: new Map() },
    globals: new Map(),
    options: new Map(),
    tables: new Map(),
    tags: new Map(),
    statuses: new Map(),
    roles: new Map(),
    words: new Map(),
  };
}
