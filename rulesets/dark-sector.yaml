format: 1
name: Dark Sector
credit: A game written for Steelyard, in the common style of science-fiction battles between squads, heroes, monsters and tanks.
measure: inches

# ---- The two armies ----

stats:
  speed: 6 # a move; a run or a charge is twice as far
  quality: 4+ # the roll needed to hit, and to pass a test of morale
  defence: 4+ # the roll needed to block a hit
  tough: 1 # wounds
  impact: 0 # dice that it rolls as it charges home

weapon_stats:
  attacks: 1
  ap: 0 # taken from the roll to block
  blast: 1 # each hit becomes this many, but no more than the target has figures
  deadly: 1 # wounds from each hit that is not blocked, all on one figure

wounds: { stat: tough, excess: lost }

# A unit may buy only what its `gear` names.
templates:
  legion: { factions: legion, gear: [] }
  swarm: { factions: swarm, gear: [] }
  hero: { tags: leader, group_size: 1 } # joins a squad, as in (captain, 10 troopers)
  vehicle: { group_size: 1, speed: 8, quality: 3+, defence: 2+ }
  artillery: { group_size: 1, speed: 4, tough: 6 }
  scouting: { tags: stealthy, scouts: 6 } # a free move before the battle
  ambushing: { arrives: { from_round: 2, at: anywhere, clear: 9 } }
  monster: { group_size: 1, base: 4, defence: 2+, tough: 12 }

units:
  # The Iron Legion
  captain:
    { like: [legion, hero], cost: 55, quality: 3+, defence: 3+, tough: 3, carries: [pistol, sword], gear: [fist] }
  recruits:
    { like: legion, cost: 11, group_size: 10, quality: 5+, defence: 5+, carries: [rifle, knife], gear: [special] }
  troopers:
    like: legion
    cost: 24
    group_size: [5, 10]
    quality: 3+
    defence: 3+
    carries: [heavy-rifle, knife]
    gear: [special]
  scouts: { like: [legion, scouting], cost: 20, group_size: 5, carries: [rifle, knife], gear: [special] }
  wardens:
    like: [legion, ambushing]
    cost: 80
    group_size: 3
    base: 1.5
    quality: 3+
    defence: 3+
    tough: 3
    carries: [storm-gun, sword]
    gear: [fist]
  bikers:
    like: legion
    cost: 70
    group_size: 3
    base: 2
    speed: 8
    quality: 3+
    defence: 3+
    tough: 3
    impact: 1
    carries: [storm-gun, knife]
  walker: { like: [legion, monster], cost: 290, base: 3, quality: 3+, carries: [gatling, stomp] }
  carrier:
    { like: [legion, vehicle], cost: 160, base: [3, 4.5], tough: 6, impact: 3, transports: 11, carries: turret-gun }
  tank:
    { like: [legion, vehicle], cost: 340, base: [3.5, 5.5], tough: 12, impact: 6, carries: [battle-cannon, hull-gun] }
  howitzer: { like: [legion, artillery], cost: 110, base: [2.5, 4], carries: [shell, knife] }

  # The Swarm
  prime: { like: [swarm, hero], cost: 80, base: 2, tough: 6, carries: talons, gear: [barb-gun] }
  gnashers:
    { like: swarm, cost: 14, group_size: [10, 20], speed: 8, quality: 5+, defence: 5+, tags: furious, carries: claws }
  spitters:
    { like: swarm, cost: 12, group_size: [10, 20], quality: 5+, defence: 5+, carries: [spit, knife], gear: [acid-jet] }
  stalkers: { like: [swarm, scouting], cost: 30, group_size: [5, 10], speed: 8, quality: 3+, carries: razors }
  mites:
    {
      like: [swarm, ambushing],
      cost: 24,
      group_size: [3, 6],
      base: 1.5,
      quality: 6+,
      defence: 6+,
      tough: 3,
      carries: razors,
    }
  warriors: { like: swarm, cost: 45, group_size: [3, 6], base: 2, tough: 3, carries: talons, gear: [barb-gun] }
  runners: { like: swarm, cost: 62, group_size: 3, base: 2, speed: 10, tough: 3, impact: 2, carries: talons }
  behemoth: { like: [swarm, monster], cost: 370, impact: 3, tags: regenerating, carries: [crusher, stomp] }
  gunbeast: { like: [swarm, monster], cost: 300, carries: [rupture-cannon, stomp] }
  sporecaster: { like: [swarm, artillery], cost: 110, base: 3, defence: 3+, carries: [spores, knife] }

gear:
  # What units carry.
  knife: { slot: blade, weapon: { rule: fight } }
  sword: { slot: blade, weapon: { rule: fight, attacks: 3, ap: 1 } }
  claws: { weapon: { rule: fight, attacks: 2 } }
  talons: { weapon: { rule: fight, attacks: 4, ap: 1 } }
  razors: { weapon: { rule: fight, attacks: 3, ap: 1, tags: rending } }
  stomp: { weapon: { rule: fight, attacks: 4, ap: 1 } }
  crusher: { weapon: { rule: fight, attacks: 4, ap: 4, deadly: 3 } }

  pistol: { slot: gun, weapon: { rule: shoot, range: 12, ap: 1 } }
  rifle: { slot: gun, weapon: { rule: shoot, range: 24 } }
  heavy-rifle: { slot: gun, weapon: { rule: shoot, range: 24, ap: 1 } }
  storm-gun: { slot: gun, weapon: { rule: shoot, range: 24, attacks: 3, ap: 1 } }
  spit: { slot: gun, weapon: { rule: shoot, range: 12, attacks: 2 } }
  gatling: { weapon: { rule: shoot, range: 24, attacks: 8, ap: 1 } }
  turret-gun: { weapon: { rule: shoot, range: 30, attacks: 4, ap: 1 } }
  hull-gun: { weapon: { rule: shoot, range: 30, attacks: 3, ap: 1, arc: 90 } }
  battle-cannon: { weapon: { rule: shoot, range: 36, attacks: 2, ap: 3, deadly: 6 } }
  rupture-cannon: { weapon: { rule: shoot, range: 30, attacks: 3, ap: 3, deadly: 3 } }
  shell: { weapon: { rule: shoot, range: 48, attacks: 2, ap: 1, blast: 3, arc: 90, needs_sight: false, tags: lobbed } }
  spores: { weapon: { rule: shoot, range: 36, attacks: 2, ap: 1, blast: 3, needs_sight: false, tags: lobbed } }

  # What they can buy. Each takes the place of whatever its bearer carries in that slot.
  plasma: { cost: 8, slot: gun, tags: special, weapon: { rule: shoot, range: 24, ap: 4 } }
  fusion: { cost: 12, slot: gun, tags: special, weapon: { rule: shoot, range: 12, ap: 4, deadly: 3 } }
  flamer: { cost: 10, slot: gun, tags: special, weapon: { rule: shoot, range: 12, blast: 3, tags: reliable } }
  machine-gun: { cost: 20, slot: gun, tags: special, weapon: { rule: shoot, range: 30, attacks: 3, ap: 1 } }
  acid-jet: { cost: 8, factions: swarm, slot: gun, tags: special, weapon: { rule: shoot, range: 12, ap: 2, blast: 3 } }
  barb-gun: { cost: 15, slot: gun, weapon: { rule: shoot, range: 18, attacks: 3 } }
  fist: { cost: 15, slot: blade, weapon: { rule: fight, attacks: 3, ap: 4 } }

lists:
  budget: 2000
  limits:
    - { of: special, most: 1, per: 5, in: group }
    - { of: hero, most: 1, in: group }
    - { of: hero, most: 4 }

statuses:
  shaken: { bars: [move, shoot] }

# ---- Dice ----

rules:
  charge: if self is artillery then 0 else 2 * self.speed

  # Figures of a unit that would roll alike roll together, and `self.count` is how many they are.
  shoot: |
    let unseen = if target is stealthy and distance > 9 then 1 else 0
    let hurried = if weapon is lobbed and self.moved then 1 else 0
    let need = (if weapon is reliable then 2 else self.quality) + unseen + hurried
    let cover = if weapon.blast > 1 then 0 else target.cover
    let spread = if weapon.blast > 1 then min(weapon.blast, count group of target) else 1
    repeat spread * count (self.count * weapon.attacks)D6 at (on_a_die(need))+:
      hit(weapon.ap - cover, weapon.deadly)

  # A 6 to hit is AP 4 from a rending weapon, and two hits from a furious unit that has charged.
  fight: |
    let need = if self is shaken then 6 else on_a_die(self.quality)
    repeat self.count * weapon.attacks:
      let roll = D6
      if roll = 6 and weapon is rending: hit(4, weapon.deadly)
      else if roll >= need: hit(weapon.ap, weapon.deadly)
      if roll = 6 and self is furious and self.charged: hit(weapon.ap, weapon.deadly)

  ram: |
    repeat count (self.count * self.impact)D6 at 2+: hit(0, 1)

  hit(ap, deadly): |
    if D6 < on_a_die(target.defence + ap + thin_armour): # not blocked
      let wounds = if target is regenerating then count (deadly)D6 below 5 else deadly
      if wounds > 0: wound target by wounds, note hurt

  thin_armour: if target is not vehicle or aspect is front then 0 else if aspect is flank then 1 else 2

  # A 1 always fails, and a 6 always succeeds.
  on_a_die(need): max(2, min(6, need))

  # A unit's hero rolls for it, so `self` is the hero while he lives.
  morale: |
    if D6 < self.quality:
      if self is shaken: rout group of self
      else:
        give group of self shaken for 1 round
        if self.foes > 0: push group of self back self.speed

  part: push group of self back 2

  bail_out: |
    give group of self shaken for 1 round
    repeat self.count:
      if D6 = 1: wound self

  at_half_strength: |
    if self.group_size = 1 then 2 * self.wounds_lost >= self.tough else 2 * count group of self <= self.group_size

# ---- A unit's turn ----

turn:
  order: groups
  phases:
    - { move: self.speed, run: self.speed, charge: charge, pivot: 90, by: group }
    - { shoot: { rule: shoot, when: target.foes = 0 }, weapons: all, by: group }
    - { melee: { rule: ram, when: self.charged and self.impact > 0 }, by: group }
    - { melee: { rule: fight, needs_weapon: true }, weapons: all, acts: both, by: group }
    - { test: { rule: part, when: self.foes > 0 and (self is vehicle or target is vehicle) }, by: group }
  reactions:
    - { after: event, event: hurt, rule: morale, when: at_half_strength }
    - { after: casualty, tag: carrier, rule: bail_out }

# ---- The table ----

terrain:
  ruin: { size: [8, 6], cover: 1, blocks_sight: true }
  wood: { size: [8, 6], cover: 1, blocks_sight: true, move_at_most: 6 }
  wall: { size: [6, 1], cover: 1 }

scenarios:
  seize:
    note: Three objectives across the middle. Whoever holds more after four rounds wins.
    table: [72, 48]
    gap: 24
    base: 1.25
    contact: 1
    rounds: 4
    terrain:
      - { kinds: [ruin, wood, wall], count: 12, margin: 4 }
    objectives:
      - { at: [14, 24], radius: 3 }
      - { at: [36, 24], radius: 3 }
      - { at: [58, 24], radius: 3 }
    score: self.objectives + 0.01 * target.broken_groups # units destroyed break a tie

  open:
    note: A fight to the last, on a bare table.
    table: [72, 48]
    gap: 24
    base: 1.25
    contact: 1
    rounds: 20

assumptions:
  - The costs are a designer's first guesses, there to be tested.
  - The sides take turns to play one unit each. A unit moves and shoots, or runs, or charges. Artillery never charges.
  - A unit fires all its guns at one enemy unit, and never at one that is in melee. The owner gives up the wounded first, and a hero last.
  - Cover adds 1 to the roll to block shots, but not blasts. A vehicle has 1 off that roll in its flank, and 2 in its rear.
  - In a melee the unit whose turn it is strikes first, and then all the survivors strike back. A vehicle has no blows but its impact.
  - Nobody stays locked with a vehicle. The unit whose turn it is ends by backing off 2".
  - A unit that is hurt, and left at half strength or less, tests its morale. If it fails it is shaken, and leaves any melee by a move. If it was already shaken, it flees.
  - A shaken unit can't move or shoot in its next turn, and hits only on 6s. It still holds an objective.
  - Scouts and stalkers move 6" before the battle. Wardens and mites arrive in the second round, anywhere at least 9" from the enemy.
  - A carrier takes 11 figures on the usual base. If it is destroyed they are shaken, and each takes a wound on a 1.
  - A unit holds one objective, and only if no enemy is on it.
