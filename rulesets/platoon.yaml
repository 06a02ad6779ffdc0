format: 1
name: Platoon
credit: A game written for Steelyard, in the common style of twentieth-century battles with order dice, pins and armour.
measure: inches

# ---- The platoon ----

stats:
  move: 6 # a run is twice as far
  morale: 9 # the highest order test that it passes, less its pins
  toughness: 4 # the roll needed to wound it, from the front
  wounds: 1

weapon_stats:
  shots: 1
  penetration: 0 # added to the roll to wound
  burst: 1 # each hit on infantry becomes this many

wounds: { stat: wounds }

# A unit may buy only what its `gear` names.
templates:
  infantry: { gear: [] }
  section: { like: infantry, group_size: [5, 10], carries: rifle, gear: [light-machine-gun, bazooka, flank-march] }
  gun: { group_size: 1, base: [2, 3], move: 3, wounds: 3, gear: [] } # with its crew, one to a wound
  vehicle: { group_size: 1, base: [2.5, 4.5], holds: false, gear: [] }

units:
  officer: { like: infantry, cost: 30, group_size: 1, tags: leader, morale: 11, carries: submachine-gun }
  conscript: { like: section, cost: 8, morale: 8, toughness: 3 }
  rifleman: { like: section, cost: 10 }
  veteran: { like: section, cost: 14, morale: 10, toughness: 5 }
  scout: { like: infantry, cost: 14, group_size: 5, scouts: 12, carries: submachine-gun }
  machine-gunner:
    like: infantry
    cost: 18
    group_size: 3
    weapon: { name: machine-gun, rule: fire, range: 36, shots: 2, may_move: none }
  mortar:
    like: gun
    cost: 50
    weapon:
      {
        name: bomb,
        rule: fire,
        min_range: 12,
        range: 60,
        penetration: 1,
        burst: 4,
        may_move: none,
        needs_sight: false,
        tags: lobbed,
      }
  anti-tank-gun:
    like: gun
    cost: 60
    weapon: { name: shell, rule: fire, range: 60, penetration: 6, arc: 90, may_move: none }
  truck: { like: vehicle, cost: 30, move: 12, toughness: 6, transports: { figures: 11, of: infantry } }
  half-track:
    like: vehicle
    cost: 70
    move: 9
    toughness: 7
    transports: { figures: 11, of: infantry }
    weapon: { name: machine-gun, rule: fire, range: 36, shots: 3 }
  tank:
    like: vehicle
    cost: 200
    base: [3, 5]
    move: 9
    toughness: 9
    wounds: 2
    weapon:
      - { name: turret-gun, rule: fire, range: 60, penetration: 5, burst: 2 }
      - { name: hull-gun, rule: fire, range: 36, shots: 4, arc: 90 }

gear:
  rifle: { slot: gun, weapon: { rule: fire, range: 24 } }
  submachine-gun: { slot: gun, weapon: { rule: fire, range: 12, shots: 2 } }
  light-machine-gun: { cost: 20, slot: gun, tags: support, weapon: { rule: fire, range: 36, shots: 4 } }
  bazooka: { cost: 25, slot: gun, tags: support, weapon: { rule: fire, range: 18, penetration: 5 } }
  flank-march:
    note: The section comes on from a side of the table, as in `8 rifleman + flank-march`.
    cost: 1
    arrives: { from_round: 2, rule: D6 >= 3, at: flank, clear: 6 }

lists:
  budget: 750
  limits:
    - { of: support, most: 1, per: 5, in: group }
    - { of: officer, most: 1, in: group }
    - { of: officer, most: 2 }
    - { of: tank, most: 1 }

options:
  night: false

counters:
  pins: 0

statuses:
  down: { bars: [move, shoot] }
  fired: { note: It has fired since its turn last began. }

# ---- Dice ----

rules:
  # A unit's officer rolls for it, so `self` is the officer while he lives.
  order_test: |
    if 2D6 > self.morale - self.pins: give group of self down for 0 rounds
    subtract 1 from self.pins

  on_watch: round > 1 and not self.moved and self is not fired and self is not down

  # Figures of a unit that would roll alike roll together, and `self.count` is how many they are.
  fire: |
    give self fired for 0 rounds
    let hits = count (self.count * weapon.shots)D6 at (to_hit)+
    if hits > 0 and to_wound <= 6:
      add 1 to target.pins # once, however many kinds of weapon hit
      repeat hits * (if target is infantry then weapon.burst else 1):
        if D6 >= to_wound: wound target

  to_hit: |
    let shaken = if self.pins > 0 then 1 else 0
    let hurried = if self.moved then 1 else 0
    let far = if distance > (if night then 6 else 18) then 1 else 0
    if weapon is lobbed then 5 else min(6, 3 + shaken + hurried + far + target.cover)

  to_wound: max(2, target.toughness - weapon.penetration - thin_armour)

  thin_armour: if target is not vehicle or aspect is front then 0 else if aspect is flank then 1 else 2

  assault: |
    repeat self.count:
      if D6 >= target.toughness - thin_armour: wound target

  part: push group of self back 2

  bail_out: |
    add 2 to self.pins
    repeat self.count:
      if D6 = 1: wound self

# ---- A unit's turn ----

turn:
  order: bag
  phases:
    - { test: { rule: order_test, when: self.pins > 0 }, by: group }
    - { move: self.move, run: self.move, charge: if self is infantry then 2 * self.move else 0, pivot: 90, by: group }
    - { shoot: { rule: fire, when: target.foes = 0 }, weapons: all, by: group }
    - { melee: { rule: assault, when: self is not vehicle }, acts: both, by: group }
    - { test: { rule: part, when: self.foes > 0 and (self is vehicle or target is vehicle) }, by: group }
  reactions:
    - { after: move, rule: fire, when: on_watch and target.foes = 0 }
    - { after: casualty, tag: vehicle, rule: bail_out }

# ---- Three missions ----

terrain:
  hedge: { size: [10, 1], cover: 1 }
  wood: { size: [8, 6], cover: 1, blocks_sight: true, move_at_most: 6 }
  house: { size: [6, 6], cover: 2, blocks_sight: true }
  trench: { size: [48, 8], cover: 2 }

scenario_mix: [patrol, assault, race] # what `price`, `meta` and `report` play

scenarios:
  patrol:
    note: Two platoons blunder into each other, perhaps by night. Whoever destroys more points wins.
    table: [72, 48]
    gap: 20 + 2D6
    base: 1
    contact: 1
    rounds: 5 + D3
    options: { night: D6 = 6 }
    terrain:
      - { kinds: [hedge, wood, house], count: 10, margin: 4 }
    score: target.points_lost

  assault:
    note: A is the attacker, and should have more points. B is dug in on three objectives. Whoever holds more wins.
    table: [72, 48]
    base: 1
    contact: 1
    rounds: 7
    deploy: { by: group }
    terrain:
      - { kinds: trench, at: [36, 36] }
      - { kinds: [hedge, wood], count: 6, margin: 4 }
    objectives:
      - { at: [20, 36], radius: 3 }
      - { at: [36, 36], radius: 3 }
      - { at: [52, 36], radius: 3 }
    sides:
      attacker: { zone: [[0, 0], [72, 10]], points: 115% }
      defender: { zone: [[6, 32], [66, 48]] }
    score: self.objectives + 0.01 * target.broken_groups # units destroyed break a tie

  race:
    note: The table is played end to end, for three bridges in the middle. One that is seized scores in every round.
    table: [48, 96]
    gap: 72
    base: 1
    contact: 1
    rounds: 6
    terrain:
      - { kinds: [hedge, wood, house], count: 10, margin: 4 }
    objectives:
      - { at: [9, 48], radius: 3 }
      - { at: [24, 48], radius: 3 }
      - { at: [39, 48], radius: 3 }
    held: seized
    score_each_round: self.objectives
    score: 0.01 * target.broken_groups

assumptions:
  - The costs are a designer's first guesses, there to be tested.
  - Each unit has a die in the bag, and the side whose die is drawn plays one unit. It moves and fires, or runs, or charges. Only infantry charge.
  - A unit that is hit by a weapon that could wound it takes one pin for that attack. A pinned unit must pass an order test or do nothing, and sheds a pin either way.
  - A shot hits on 3+, with 1 off for each of pins, moving and a range over 18" (6" by night), and 1 or 2 for cover. A 6 always hits. A mortar always needs 5+.
  - A vehicle is 1 easier to wound in the flank, and 2 in the rear. It holds no objective, and strikes no blows.
  - A figure that neither moves nor fires in its turn is on watch. From the second round, it fires once at an enemy that ends a move in its sight.
  - In an assault the unit whose turn it is strikes first, and the survivors strike back. Nobody fires into it. One that is left touching a vehicle backs off 2".
  - Riders whose transport is destroyed take two pins, and each is lost on a 1.
