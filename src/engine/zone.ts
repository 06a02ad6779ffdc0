/**
 * Whether a force can deploy, for studies, which make up forces with no kernel at hand. It packs formations as the
 * kernel's last resort does (`packTightly`), and a test holds the two to the same answers.
 */

import { LIMITS } from '../base/limits.ts';
import { memoized } from '../base/maps.ts';
import { type Force, type Group, sizeOfForce, sizeOfGroup } from '../ruleset/forces/force.ts';
import { filesOf, formationsOf, hasFront, needsFormations } from '../ruleset/forces/formations.ts';
import { arrivalOf } from '../ruleset/forces/reserves.ts';
import type { Base, Part, Ruleset, Scenario } from '../ruleset/model.ts';
import { toleranceOf } from '../ruleset/play/spacing.ts';
import { baseOf, checkRoom, commonestBaseOf, refuseFormations, roomOf, sizeOfZone, spacedFor } from './deployment.ts';

type Extent = Pick<Base, 'width' | 'depth'>;

/** From the front. */
const basesOf = (scenario: Scenario, figures: Group): Base[] =>
  figures
    .map(({ profile, count }) => ({ base: baseOf(profile, scenario), count }))
    .sort((a, b) => b.base.width - a.base.width || b.base.depth - a.base.depth)
    .flatMap(({ base, count }) => Array<Base>(count).fill(base));

/** Each figure of a block joins its shortest file. */
function extentOfBlock(bases: Base[], files: number, tolerance: number): Extent {
  const front = bases.slice(0, files);
  const depths = front.map(({ depth }) => depth);
  for (const { depth } of bases.slice(files))
    depths[depths.reduce((best, each, file) => (each < depths[best] - tolerance ? file : best), 0)] += depth;
  const width = front.reduce((sum, base) => sum + base.width, 0);
  return { width: Math.fround(width), depth: Math.fround(Math.max(...depths)) };
}

/** Base to base. A loose body is as deep as the zone allows. */
function extentOf(ruleset: Ruleset, scenario: Scenario, figures: Group, zone: Extent): Extent {
  const [blockFiles, size, tolerance] = [filesOf(ruleset, figures), sizeOfGroup(figures), toleranceOf(scenario)];
  const bases = basesOf(scenario, figures);
  if (blockFiles > 0) return extentOfBlock(bases, blockFiles, tolerance);
  const deepest = Math.floor((zone.depth + tolerance) / Math.max(bases[0].depth, tolerance));
  const files = Math.ceil(size / Math.max(1, deepest));
  const extent = { width: 0, depth: 0 };
  for (let first = 0; first < size; first += files) {
    const rank = bases.slice(first, first + files);
    const width = rank.reduce((sum, base) => sum + base.width, 0);
    extent.width = Math.max(extent.width, width);
    // A rank has room for any base that may step up into it.
    extent.depth += bases.reduce((depth, base, place) => (place < first ? depth : Math.max(depth, base.depth)), 0);
  }
  return { width: Math.fround(extent.width), depth: Math.fround(extent.depth) };
}

/** Those of the force that don't fight, or start off the table, take no room. */
function packs(ruleset: Ruleset, scenario: Scenario, force: Force, side: number): boolean {
  const zone = sizeOfZone(scenario, side);
  if (sizeOfForce(force) > LIMITS.sideFigures) return false;
  const extents = force
    .map((group) => group.filter(({ profile }) => profile.unit.fights))
    .flatMap((group) => (group.length > 0 ? formationsOf(ruleset, group) : []))
    .filter((figures) => !arrivalOf(figures))
    .map((figures) => extentOf(ruleset, scenario, figures, zone))
    .sort((a, b) => b.depth - a.depth || b.width - a.width);
  const tolerance = toleranceOf(scenario);
  let [depthLeft, widthLeft] = [zone.depth + tolerance, -1];
  for (const { width, depth } of extents) {
    if (width > widthLeft) [depthLeft, widthLeft] = [depthLeft - depth, zone.width + tolerance];
    widthLeft -= width;
    if (widthLeft < 0 || depthLeft < 0) return false;
  }
  return true;
}

const partsOf = ({ units, gear }: Ruleset): Part[] => [...units.values(), ...gear.values()];
const forms = (part: Part): unknown => hasFront(part) || (part.arrives ?? part.scouts ?? part.transports ?? part.hides);
const hasShapes = memoized((ruleset: Ruleset) => partsOf(ruleset).some((part) => part.base ?? forms(part)));
const hasFormations = memoized((ruleset: Ruleset) => partsOf(ruleset).some(forms));
const sidesOf = ({ roles }: Scenario): number[] => (roles?.[0].zone ? [0, 1] : [0]);

/** For loose figures, which stand in ranks that are spaced for their commonest base. */
export const ranksFor = (scenario: Scenario, force: Force): Scenario =>
  force.length > 0 ? spacedFor(scenario, commonestBaseOf(force, scenario)) : scenario;

/** On either side, and against any enemy of the game: one that has a front makes loose figures deploy as formations too. */
export function fitsZone(ruleset: Ruleset, scenario: Scenario, force: Force): boolean {
  const packsAll = (): boolean => sidesOf(scenario).every((side) => packs(ruleset, scenario, force, side));
  if (needsFormations(ruleset, scenario, [force])) return packsAll();
  if (!hasShapes(ruleset)) return sizeOfForce(force) <= roomOf(scenario);
  return sizeOfForce(force) <= roomOf(ranksFor(scenario, force)) && (!hasFormations(ruleset) || packsAll());
}

/** With no `side`, it must fit on either. */
export function checkZone(ruleset: Ruleset, scenario: Scenario, force: Force, side?: number): void {
  if (needsFormations(ruleset, scenario, [force])) {
    for (const each of side === undefined ? sidesOf(scenario) : [side])
      if (!packs(ruleset, scenario, force, each)) refuseFormations(scenario, force, each);
  } else checkRoom(ranksFor(scenario, force), sizeOfForce(force), side);
}

/** No force of the game that has more figures than this can deploy. */
export const mostFiguresIn = (ruleset: Ruleset, scenario: Scenario): number =>
  hasShapes(ruleset) || needsFormations(ruleset, scenario, []) ? LIMITS.sideFigures : roomOf(scenario);
