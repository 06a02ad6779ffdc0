/** One history for every edit to a game, whether of its files or of its forms. It is kept with the work. */
import * as z from 'zod';
import { spliceBetween, spliced } from '../edits/splices.ts';
import type { Files } from '../files.ts';
import { type Pinned, reworded, rewordingsBetween } from '../studies/pins.ts';
import type { Values } from '../studies/questions.ts';

/** The way from one state to another. A browser has little room, so it holds only what differs. */
const stepSchema = z.object({
  /** What the edit was, as in "Undo the suggested prices". */
  what: z.string(),
  at: z.number(),
  /** The view that was open. */
  view: z.string(),
  files: z.array(z.object({ from: z.number(), to: z.number(), insert: z.string() })),
  values: z.record(z.string(), z.string()),
  /** The words of pinned results that change with a name, each with what it becomes. */
  pinned: z.array(z.tuple([z.string(), z.string()])).optional(),
});

export const historySchema = z.object({ undo: z.array(stepSchema), redo: z.array(stepSchema) });

export type History = z.output<typeof historySchema>;
export type Way = keyof History;
type Step = History[Way][number];

interface State extends Pinned {
  files: Files;
  values: Values;
  view: string;
  history?: History;
}

const NONE: History = { undo: [], redo: [] };
const MOST_STEPS = 200;
const MOST_LETTERS = 200_000;
/** Keystrokes that come closer together than this are one edit. */
const PAUSE_MS = 1_000;

/** The keys are listed so that their order is fixed. */
const textOf = (files: Files): string =>
  JSON.stringify(files, ['main', 'documents', 'name', 'text', 'encoding', 'sheet', 'tab', 'use']);

function stepBetween(from: State, to: State, { what, at, view }: Pick<Step, 'what' | 'at' | 'view'>): Step {
  const ids = Object.keys({ ...from.values, ...to.values }).filter(
    (id) => (from.values[id] ?? '') !== (to.values[id] ?? ''),
  );
  const files = from.files === to.files ? [] : spliceBetween(textOf(from.files), textOf(to.files), 0);
  const values = Object.fromEntries(ids.map((id) => [id, to.values[id] ?? '']));
  const pinned = files.length > 0 ? rewordingsBetween(from, to) : [];
  return { what, at, view, files, values, ...(pinned.length > 0 && { pinned }) };
}

const after = (state: State, { files, values, pinned }: Step): State => ({
  ...state,
  ...(pinned && reworded(state, (text) => pinned.find(([from]) => from === text)?.[1] ?? text)),
  files: files.length > 0 ? JSON.parse(spliced(textOf(state.files), files)) : state.files,
  values: { ...state.values, ...values },
});

/** The latest step is kept, however large. */
function trimmed(steps: Step[]): Step[] {
  let letters = 0;
  const tooOld = steps.findLastIndex(({ files, values }, at) => {
    letters += (files[0]?.insert.length ?? 0) + Object.values(values).join().length;
    return at < steps.length - 1 && letters > MOST_LETTERS;
  });
  return steps.slice(tooOld + 1).slice(-MOST_STEPS);
}

/** The history once `before` has become `now`. If it was `typed`, it may join the keystrokes before it. */
export function recorded(before: State, now: State, what: string, typed = false, at = Date.now()): History | undefined {
  const { undo, redo } = before.history ?? NONE;
  const last = undo.at(-1);
  const joins = typed && redo.length === 0 && last?.what === what && at - last.at < PAUSE_MS;
  const step = stepBetween(now, joins ? after(before, last) : before, { what, at, view: before.view });
  const earlier = joins ? undo.slice(0, -1) : undo;
  if (step.files.length + Object.keys(step.values).length > 0) return { undo: trimmed([...earlier, step]), redo: [] };
  return joins ? { undo: earlier, redo } : before.history;
}

export const nextStep = ({ history }: State, way: Way): Step | undefined => history?.[way].at(-1);

/** A form that changes is brought into view. */
export function travelled(state: State, way: Way): Partial<State> {
  const [history, step] = [state.history ?? NONE, nextStep(state, way)];
  if (!step) return {};
  const next = after(state, step);
  const [left, grown] = [
    history[way].slice(0, -1),
    [...history[way === 'undo' ? 'redo' : 'undo'], stepBetween(next, state, { ...step, at: 0 })],
  ];
  return {
    ...(step.pinned && { pins: next.pins, pinnedWith: next.pinnedWith }),
    files: next.files,
    values: next.values,
    view: step.files.length > 0 ? state.view : step.view,
    history: way === 'undo' ? { undo: left, redo: grown } : { undo: grown, redo: left },
  };
}

/** As if the files had always been as `change` makes them, so that undoing an edit doesn't undo their new names. */
export function rewritten(state: State, change: (files: Files) => Files): History {
  const along = (steps: Step[]): Step[] => {
    let at = state;
    const changed = (): State => ({ ...at, files: change(at.files) });
    return steps
      .toReversed()
      .map((step) => {
        const from = changed();
        at = after(at, step);
        return stepBetween(from, changed(), step);
      })
      .reverse();
  };
  const { undo, redo } = state.history ?? NONE;
  return { undo: along(undo), redo: along(redo) };
}
