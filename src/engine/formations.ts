/** Tells a kernel which figures of a side stand together, who is in reserve, and who may ride in what. */
import { refuse } from '../base/problems.ts';
import { upTo } from '../dice/distance.ts';
import { type Force, sizeOfGroup } from '../ruleset/forces/force.ts';
import { filesOf, formationsOf, hasFront } from '../ruleset/forces/formations.ts';
import { LEADER_TAG, type Profile } from '../ruleset/forces/profile.ts';
import { arrivalOf, checkArrivals, deploysLast, hidingOf, mayRide } from '../ruleset/forces/reserves.ts';
import { formationsIn, stancesOf } from '../ruleset/forces/stances.ts';
import type { Ruleset, Scenario, Transport } from '../ruleset/model.ts';
import { turnOf } from '../ruleset/play/in-play.ts';
import { toleranceOf } from '../ruleset/play/spacing.ts';
import { coherencyOf, refuseFormations } from './deployment.ts';
import type { Kernel, Pointer } from './kernel.ts';

/** Each kind of transport has a bit. */
const TICKETS = 32;

/** Its groups must have been added to the side, whose record and index are given. */
export function formUp(
  { exports: kernel }: Kernel,
  ruleset: Ruleset,
  scenario: Scenario,
  force: Force,
  [side, index]: [Pointer, number],
  grounds: Map<string, Pointer>,
  recordOf: (profile: Profile) => Pointer,
): void {
  const formations = force.flatMap((group, place) =>
    formationsOf(ruleset, group).map((figures) => ({ group, place, figures })),
  );
  const transportOf = (figures: Force[number]): Transport | undefined =>
    figures.find(({ profile }) => profile.transports)?.profile.transports;
  const transports = [...new Set(formations.flatMap(({ figures }) => transportOf(figures) ?? []))];
  if (transports.length > TICKETS) refuse(`A side may have ${TICKETS} kinds of transport. Use fewer.`);
  const hasDuties = force.flat().some(({ profile }) => profile.arrives ?? profile.scouts ?? profile.transports);
  checkArrivals(force, scenario);
  for (const { group, place, figures } of formations) {
    const faces = figures.some(({ profile }) => hasFront(profile));
    kernel.addFormation(
      side,
      sizeOfGroup(figures),
      filesOf(ruleset, figures),
      faces,
      coherencyOf(turnOf(ruleset), scenario, figures),
    );
    const stances = formationsIn(ruleset).length > 0 ? stancesOf(ruleset, figures) : [];
    for (const { gear, figures: posed } of stances.length > 1 ? stances : []) {
      const place = gear ? formationsIn(ruleset).indexOf(gear) : -1;
      const stance = kernel.addStance(
        side,
        place,
        filesOf(ruleset, posed),
        posed.some(({ profile }) => hasFront(profile)),
      );
      for (const { profile } of posed) kernel.addToStance(stance, recordOf(profile));
    }
    const [hides, isLast] = [hidingOf(figures), deploysLast(group, scenario, index)];
    const within = hides ? upTo(hides.within, toleranceOf(scenario)) : -1;
    if (hides || isLast) kernel.conceal(side, grounds.get(hides?.in ?? '') ?? 0, within, isLast);
    if (!hasDuties) continue;
    // Where figures move one by one, a leader is a formation by himself, but still comes on with his group.
    const isLeader = figures.every(({ profile }) => profile.unit.tags.has(LEADER_TAG));
    const arriver = arrivalOf(isLeader ? group : figures);
    const arriving = group.findIndex(({ profile }) => profile === arriver);
    const before = [...force.slice(0, place).flat(), ...group.slice(0, arriving)];
    const rides = transports.reduce((bits, transport, bit) => bits | (Number(mayRide(figures, transport)) << bit), 0);
    const ticket = transports.indexOf(transportOf(figures) as Transport);
    kernel.giveDuties(side, arriving < 0 ? -1 : sizeOfGroup(before), ticket < 0 ? 0 : 1 << ticket, rides);
  }
  if (!kernel.canDeploy(side)) refuseFormations(scenario, force, index);
}
