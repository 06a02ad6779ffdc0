/** What templates are expected to do where everyone now stands, with harm to friends counted against them. */
import type { Area, Table } from '../layout/actions';
import { Deed } from '../layout/codes';
import { nowhere } from '../layout/lanes';
import { rewindScratch, scratchMark, sure } from '../layout/memory';
import { gatherArea } from '../space/areas';
import { gapBetween } from '../space/search';
import type { Figure, Formation } from '../state/figures';
import { rowFor } from '../tables/rows';

function gainOfArea(area: Area, self: Figure, target: Figure, only: Formation | null): f32 {
  const mark = scratchMark();
  const caught = gatherArea(area, self, target, nowhere());
  let gain: f32 = 0;
  for (let index = 0; index < caught.length; index++) {
    const figure = caught[index];
    if (only && figure.formation !== only) continue;
    const row = rowFor(area.action, self, figure, gapBetween(self, figure));
    gain += (figure.side === self.side) === area.action.helps ? row.gain : -row.gain;
    if (row.hasArea) gain += gainOfAreas(row.table, self, figure, only);
  }
  rewindScratch(mark);
  return gain;
}

/** With `only`, nobody outside that formation counts. */
export function gainOfAreas(table: Table, self: Figure, target: Figure, only: Formation | null = null): f32 {
  let gain: f32 = 0;
  for (let outcome = 0; outcome < table.count; outcome++) {
    for (let next = table.effects[outcome]; next; next = sure(next).next) {
      const effect = sure(next);
      if (effect.deed === Deed.Each)
        gain += table.chances[outcome] * effect.amount * gainOfArea(effect.area, self, target, only);
    }
  }
  return gain;
}
