format: 1
name: Regiments
credit: A game written for Steelyard, in the common style of fantasy battles between blocks of troops with ranks and flanks.
measure: inches

# ---- The two armies ----

stats:
  speed: 5 # a move; a march or a charge is twice as far
  skill: 4+ # the roll needed to hit in melee
  aim: 5+ # the roll needed to hit with a missile
  attacks: 1
  might: 0 # added to its rolls to wound in melee
  shock: 0 # added to those as well, in the turn that it charges
  armour: 4+ # the roll needed to wound it
  wounds: 1
  nerve: 10 # the highest break test that it passes
  fighting_ranks: 1

weapon_stats:
  shots: 1
  might: 0
  damage: 1

wounds: { stat: wounds, excess: lost }

# `files` makes a block, and an oblong `base` gives a single model a front. A unit may buy only what its `gear` names.
templates:
  crown: { factions: crown, gear: [] }
  horde: { factions: horde, gear: [] }
  foot: { base: [1, 1], files: 5, group_size: [10, 30], fighting_ranks: 2 }
  horse: { base: [1, 2], files: 5, group_size: [5, 10], tags: mounted, attacks: 2 }
  model: { group_size: 1 }
  hero: { base: [1, 1], group_size: 1, tags: leader } # joins a block, as in (captain, 19 spearman)

units:
  # The Crown
  captain:
    {
      like: [crown, hero],
      cost: 50,
      skill: 3+,
      attacks: 3,
      might: 1,
      armour: 5+,
      wounds: 3,
      nerve: 12,
      gear: [warhorse],
    }
  spearman: { like: [crown, foot], cost: 6, fighting_ranks: 3, tags: braced, gear: [banner] }
  halberdier: { like: [crown, foot], cost: 7, skill: 3+, might: 1, gear: [banner, plate] }
  crossbowman:
    like: [crown, foot]
    cost: 11
    group_size: [10, 20]
    skill: 5+
    aim: 4+
    armour: 3+
    weapon: { name: crossbow, rule: shoot, range: 24, may_move: none }
  knight: { like: [crown, horse], cost: 30, speed: 8, skill: 3+, shock: 2, armour: 6+, nerve: 11, gear: [banner] }
  outrider:
    like: [crown, horse]
    cost: 18
    speed: 10
    shock: 1
    nerve: 9
    weapon: { name: horse-bow, rule: shoot, range: 15, arc: 360 }
  bolt-thrower:
    like: [crown, model]
    tags: engine
    cost: 50
    base: [2, 3]
    speed: 3
    skill: 5+
    aim: 4+
    wounds: 3
    nerve: 9
    weapon: { name: bolt, rule: skewer, range: 40, might: 2, damage: D3, arc: 90, may_move: none }

  # The Horde
  chieftain: { like: [horde, hero], cost: 55, skill: 3+, attacks: 4, might: 1, armour: 5+, wounds: 3, nerve: 11 }
  goblin:
    { like: [horde, foot], cost: 3, group_size: [20, 40], files: 8, skill: 5+, armour: 3+, nerve: 9, gear: [banner] }
  orc: { like: [horde, foot], cost: 7, might: 1, shock: 1, gear: [banner, plate] }
  goblin-archer:
    like: [horde, foot]
    cost: 7
    group_size: [10, 20]
    files: self.group_size * 0.5
    skill: 5+
    armour: 3+
    nerve: 9
    weapon: { name: short-bow, rule: shoot, range: 18 }
  wolf-rider: { like: [horde, horse], cost: 18, speed: 10, shock: 1, nerve: 9, gear: [banner] }
  troll:
    like: horde
    cost: 40
    group_size: [3, 6]
    base: [1.5, 1.5]
    files: 3
    speed: 6
    attacks: 3
    might: 2
    armour: 5+
    wounds: 3
    fighting_ranks: 2
  chariot:
    {
      like: [horde, model],
      cost: 90,
      base: [2, 4],
      tags: mounted,
      speed: 8,
      attacks: 7,
      shock: 2,
      armour: 5+,
      wounds: 4,
    }
  giant:
    { like: [horde, model], cost: 180, base: [2, 3], speed: 6, attacks: 8, might: 3, armour: 6+, wounds: 8, nerve: 12 }

gear:
  banner: { cost: 15, note: Its block has 1 more nerve. }
  plate: { cost: 2, add: { armour: 1 } }
  warhorse: { cost: 20, base: [1, 2], tags: mounted, set: { speed: 8, shock: 1 } }

lists:
  budget: 1000
  limits:
    - { of: banner, most: 1, in: group }
    - { of: hero, most: 1, in: group }
    - { of: hero, most: 3 }
    - { of: model, most: 4 }

counters:
  losses: { each_turn: -99 } # the wounding hits that its unit has taken since its own turn began

statuses:
  outflanked: { note: It has no rank bonus. }
  shaken: { bars: [move, shoot] }

# ---- Dice ----

rules:
  # Figures of a block that would roll alike roll together, and `self.count` is how many they are.
  shoot: |
    repeat self.count * weapon.shots:
      if passes(self.aim + target.cover): hit(weapon.might, weapon.damage)

  # A bolt strikes a figure in each rank, or in each file from the flank, up to four.
  skewer: |
    let depth = min(4, max(1, if aspect is flank then target.files else target.ranks))
    repeat self.count:
      if passes(self.aim + target.cover):
        repeat depth: hit(weapon.might, weapon.damage)

  fight: |
    let edge = if aspect is front then 0 else 1
    let need = self.skill - edge
    let might = self.might + edge + (if charges_home then self.shock else 0)
    repeat self.count * self.attacks:
      if passes(need): hit(might, 1)
    if edge > 0: give group of target outflanked for 0 rounds

  dash: if self is engine then 0 else self.speed

  charges_home: self.charged and not (self is mounted and target is braced and aspect is front)

  hit(might, damage): |
    if passes(target.armour - might): wound target by damage, add 1 to target.losses, note bloodied

  # A 1 always fails, and a 6 always succeeds.
  passes(need): D6 >= max(2, min(6, need))

  # A block's hero rolls for it, so `self` is the hero while he lives. `target` is the enemy that hurt it.
  break_test: |
    let pressure = if self.foes > 0 then rank_bonus(target.ranks, target is outflanked) else 0
    let resolve = self.nerve + rank_bonus(self.ranks, self is outflanked) + min(1, count group of self with banner)
    let failed_by = 2D6 + self.losses + pressure - resolve
    if failed_by >= 4 or (failed_by > 0 and self is shaken): rout group of self
    else if failed_by > 0:
      push group of self back D6
      give group of self shaken for 1 round

  rank_bonus(ranks, outflanked): if outflanked then 0 else max(0, min(3, ranks - 1))

# ---- A player's turn ----

turn:
  order: sides
  phases:
    - { move: self.speed, run: dash, charge: 2 * dash, pivot: 90, by: group }
    - shoot: [{ rule: shoot, when: target.foes = 0 }, { rule: skewer, when: target.foes = 0 }]
      ranks: 2
      by: group
    - melee: fight
      ranks: self.fighting_ranks
      by: group
      simultaneous: true # so that a unit tests once, after all its foes have struck
  reactions:
    - { after: event, event: bloodied, rule: break_test, when: self.foes > 0 or self.losses >= 3 }

# ---- The table ----

terrain:
  wood: { size: [8, 6], cover: 1, blocks_sight: true, going: 2 }
  field: { size: [8, 6], cover: 1 }

scenarios:
  pitched:
    note: Woods and fields. After ten rounds, whoever has destroyed more points wins.
    table: [72, 48]
    gap: 24
    base: 1
    contact: 0.25
    rounds: 10
    edge: flees
    terrain:
      - { kinds: [wood, field], count: 4, margin: 4 }
    score: target.points_lost

  open:
    note: A fight to the last, on a bare table.
    table: [72, 48]
    gap: 24
    base: 1
    contact: 0.25
    rounds: 30
    edge: flees

assumptions:
  - The costs are a designer's first guesses, there to be tested.
  - A unit moves and shoots, or marches, or charges; an engine does neither of the last two. It strikes only in its own turn, so a charge strikes first.
  - A block attacks only within 45° of straight ahead, and a single model fights all round. Two ranks shoot. Two ranks of foot fight, or three of spearmen, or one of horsemen.
  - An attack on a flank or rear has +1 to hit and to wound, and takes away the target's rank bonus for that turn.
  - Riders gain no shock against the front of spearmen. Cover is 1 off a shot's roll to hit, and nobody shoots into a melee. Units block nobody's sight.
  - A unit takes a break test after a melee in which it is wounded, and after each volley that leaves it with three or more wounding hits in that turn. It rolls 2D6 plus all those hits. In melee it adds the rank bonus of the first enemy that hurt it.
  - The rank bonus is 1 for each full rank after the first, up to 3. It adds to a block's nerve, as does a banner. A hero lends the block his nerve, and falls last.
  - A unit that fails by up to 3 falls back a D6, and is shaken through its next turn, when it can't move or shoot. It flees if it fails by more, or while shaken, or if it leaves the table.
