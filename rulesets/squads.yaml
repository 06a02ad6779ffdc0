format: 1
name: Squads
credit: A small game written for Steelyard, in the common style of squads that roll pools of dice to hit, wound and save.
measure: inches

# ---- Squads ----

stats:
  move: 6
  aim: 4 # the roll needed to hit with a gun
  skill: 4 # the roll needed to hit in melee
  attacks: 1
  strength: 3
  pierce: 0 # taken from the enemy's saves in melee
  damage: 1 # of each unsaved wound in melee
  toughness: 3
  save: 5 # the roll needed; 7 is no save
  wounds: 1

weapon_stats:
  shots: 1
  strength: 3
  pierce: 0
  damage: 1

wounds: { stat: wounds, excess: lost }

units:
  trooper:
    cost: 8
    group_size: [5, 10]
    gear: [heavy, kit, sergeant]
    weapon: { name: rifle, rule: shoot, range: 24 }
  veteran:
    cost: 14
    aim: 3
    skill: 3
    toughness: 4
    save: 4
    group_size: [5, 10]
    gear: [heavy, kit, blade, sergeant]
    weapon: { name: carbine, rule: shoot, range: 18, strength: 4 }
  raider:
    cost: 7
    move: 8
    skill: 3
    attacks: 2
    save: 6
    group_size: [5, 15]
    gear: [blade, venom, plate, sergeant]
  brute:
    cost: 26
    skill: 3
    attacks: 3
    strength: 5
    toughness: 5
    wounds: 3
    group_size: [3, 5]
    gear: [blade, plate]

slots: { heavy: 1, blade: 1, kit: 1 }

gear:
  machine-gun:
    cost: 14
    slot: heavy
    tags: heavy
    weapon: { rule: shoot, range: 30, shots: 3, strength: 4, may_move: none, tags: raking }
  launcher:
    cost: 14
    slot: heavy
    tags: heavy
    weapon: { rule: shoot, range: 36, strength: 8, pierce: 3, damage: D3, may_move: none }
  power-blade: { cost: 3, slot: blade, add: { pierce: 2 } }
  maul: { cost: 5, slot: blade, add: { strength: 2 }, set: { damage: D3 } }
  targeter: { cost: 2, slot: kit, note: Its bearer rerolls shots that miss. }
  venom: { cost: 2, slot: kit, note: Its bearer's unmodified 6s to hit wound outright. }
  plate: { cost: 2, slot: kit, add: { save: -1 } }
  sergeant: { cost: 6, tags: leader, excludes: heavy, note: His squad rerolls 1s to hit. }

lists:
  budget: 300
  limits:
    - { of: heavy, most: 1, per: 5, in: group }
    - { of: sergeant, most: 1, in: group }

# ---- Dice ----

options:
  rerolls_before_modifiers: false

rules:
  # Figures of a squad that would roll alike roll together, and `self.count` is how many they are.
  shoot: |
    let need = on_a_die(self.aim - (if self.moved then 0 else 1))
    let misses_below = if options.rerolls_before_modifiers then on_a_die(self.aim) else need
    let rerolled = if self has targeter then misses_below else led
    let wounding = wounding_hits(self.count * weapon.shots, need, rerolled, weapon.strength, weapon is raking)
    repeat unsaved(wounding, target.save + weapon.pierce - target.cover): wound target by weapon.damage

  fight: |
    let wounding = wounding_hits(self.count * self.attacks, on_a_die(self.skill), led, self.strength, false)
    repeat unsaved(wounding, target.save + self.pierce): wound target by self.damage

  # Dice below this are rerolled: 1s while the sergeant lives, and otherwise none.
  led: if count group of self with sergeant > 0 then 2 else 1

  # An unmodified 6 is two hits from a raking weapon. With venom, it wounds outright.
  wounding_hits(dice, need, rerolled, strength, raking): |
    let rolls = pool (dice)D6 reroll below rerolled
    let sixes = if raking or self has venom then count rolls showing 6 else 0
    let hits = count rolls at (need)+ + (if raking then sixes else 0)
    let outright = if self has venom then sixes else 0
    outright + count (hits - outright)D6 at (to_wound(strength, target.toughness))+

  to_wound(strength, toughness): |
    if strength >= 2 * toughness then 2
    else if strength > toughness then 3
    else if strength = toughness then 4
    else if 2 * strength > toughness then 5
    else 6

  unsaved(wounding, need): wounding - count (wounding)D6 at (max(2, need))+

  # A 1 always misses, and a 6 always hits.
  on_a_die(need): max(2, min(6, need))

# ---- A squad's turn ----

turn:
  order: groups
  initiative_each_round: true
  phases:
    - move: self.move
      run: D6
      charge: self.move + D6
      short_charge: advances
      by: group
    # A heavy weapon replaces its bearer's own gun.
    - shoot: { rule: shoot, when: target.foes = 0 and (weapon is heavy or self is not heavy) }
      melee: fight
      by: group

# ---- The table ----

terrain:
  ruin: { size: [6, 5], cover: 1, blocks_sight: true }
  barricade: { size: [6, 1], cover: 1 }

scenarios:
  standard:
    table: [60, 44]
    gap: 26
    base: 1
    contact: 1
    rounds: 30
    deploy: { files: 20, spacing: 1.5 }
    terrain:
      - { kinds: [ruin, barricade], count: 6, margin: 6 }

  open:
    note: A bare table.
    table: [60, 44]
    gap: 26
    base: 1
    contact: 1
    rounds: 30
    deploy: { files: 20, spacing: 1.5 }

assumptions:
  - The costs are a designer's first guesses, there to be tested.
  - The sides take turns to play one squad each. Who starts is an even chance each round.
  - A figure that has not moved has +1 to hit with a gun. Misses are rerolled after that is added (option `rerolls_before_modifiers`).
  - A squad keeps together and takes one order. Distances run between the outlines of squads, so all of one is in range or none is.
  - A squad's attack falls on the whole of one enemy squad. Its owner gives up the wounded first, then the least dangerous, and the sergeant last.
  - A pool is rolled against the toughness and save of the squad's commonest figures. Damage beyond what kills a figure is lost.
  - Cover adds 1 to saves against shooting. A save of 1 always fails.
  - When any of a squad is within 1" of an enemy, all of it fights, in its own turn, and nobody shoots at it.
  - The last side standing wins. After 30 rounds it is a draw.
