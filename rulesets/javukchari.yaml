format: 1
name: Javukchari
credit: The rules and points are those of Javukchari, a fantasy skirmish game. They are restated here, not quoted.
measure: inches

# ---- Warbands ----

stats:
  move: 0 # added to the movement die
  aim: 0 # added to the roll to hit with a missile
  might: 0 # added to the kill roll in melee
  save: 0 # added to the roll against being killed

weapon_stats:
  power: 0 # added to a missile's kill roll

units:
  dwarf: { cost: 5, move: 1, save: 1, factions: [good] }
  elf: { cost: 5, move: 4, aim: 1, factions: [good] }
  man: { cost: 3, move: 2, factions: [good, evil] }
  orc: { cost: 4, move: 2, might: 1, factions: [evil] }

slots: { hand: 1, armour: 1, missile: 1 }

gear:
  shield: { cost: 1, slot: hand, add: { save: 1 } }
  two-handed: { cost: 1, slot: hand, add: { might: 1 } }
  light-armour: { cost: 1, slot: armour, add: { save: 1 } }
  heavy-armour: { cost: 2, slot: armour, add: { save: 2 } }
  throwing: { cost: 1, slot: missile, weapon: { rule: shoot, ranges: [3, 6, 9] } }
  sling: { cost: 2, slot: missile, weapon: { rule: shoot, ranges: [6, 9, 12] } }
  short-bow: { cost: 3, slot: missile, weapon: { rule: shoot, ranges: [6, 12, 18], power: 1 } }
  long-bow: { cost: 4, slot: missile, weapon: { rule: shoot, ranges: [9, 18, 27], power: 1 } }
  crossbow: { cost: 5, slot: missile, weapon: { rule: shoot, ranges: [6, 12, 18], power: 2 } }

lists:
  budget: 100

# ---- Dice ----

tables:
  to_hit: [4, 5, 6] # at short, medium and long range

rules:
  move: D6 + self.move

  shoot: |
    let steady = if self.moved then 0 else 1
    if D6 + self.aim + steady - target.cover >= to_hit[band]: # to hit
      if kills(weapon.power, target.save): kill target

  melee: |
    let ours = melee_roll(self.charged, self.cover, self.foes)
    let theirs = melee_roll(false, target.cover, target.foes)
    if ours > theirs and kills(self.might, target.save): kill target
    if theirs > ours and kills(target.might, self.save): kill self

  melee_roll(charging, cover, foes): |
    D6 + (if charging then 1 else 0) + min(cover, 1) - (foes - 1)

  kills(strength, save): D6 + strength > D6 + save

# ---- A player's turn ----

options:
  deploy_in_turn: false
  initiative_each_round: false
  shoot_into_melee: true

turn:
  order: sides
  initiative_each_round: options.initiative_each_round
  phases:
    - move: move
      run: D6
    - shoot: { rule: shoot, when: options.shoot_into_melee or target.foes = 0 }
      melee: melee
      against: each

# ---- The table ----

terrain:
  hedge: { size: [4, 0.5], cover: 1 }
  wall: { size: [4, 0.5], cover: 2, crossing_cost: D6 }
  woods: { size: [3, 3], going: 2, no_stopping: true, blocks_sight: true }
  marsh: { size: [4, 2], going: 2, no_stopping: true }

scenarios:
  standard:
    table: [24, 24]
    gap: 18
    base: 1
    contact: 1
    rounds: 100
    deploy:
      spacing: 1.5
      rank_spacing: 1
      mix: true
      # The warband that will play second deploys first, and each figure within 2" of a friend.
      by: side
      near: 2
      when: options.deploy_in_turn
    terrain:
      - { kinds: [hedge, wall, woods, marsh], per_figures: 5, margin: 6 }

  benchmark:
    note: An open table, with figures as points.
    table: [24, 24]
    gap: 18
    base: 0
    contact: 1
    rounds: 100
    deploy: { files: 16, spacing: 1.5, rank_spacing: 1, mix: true }

assumptions:
  - Chainmail is light armour. A figure has one armour, one missile weapon, and a shield or a two-handed weapon.
  - A two-handed weapon's bonus is for melee only.
  - No terrain lies within 6" of an edge. Pieces are hedges, walls, woods and marsh, 3" or 4" across, drawn anew for each battle.
  - Hedges are soft cover and walls hard cover. Woods and marsh are difficult ground, and woods block sight. Figures block nobody's sight.
  - Warbands deploy in ranks, in random order, with neither reacting to the other (option `deploy_in_turn`). Bases are 1" across, and distances are measured between their edges.
  - Either side is as likely to play first, and initiative is rolled once (option `initiative_each_round`).
  - The second movement die can't take a figure into contact.
  - A range band includes its far edge, and no roll hits or misses automatically.
  - A figure may shoot at an engaged enemy (option `shoot_into_melee`).
  - In melee, any cover gives +1, to the figure that was behind it first.
  - A tied melee roll does nothing, and fights go on in both players' turns.
  - The last side standing wins. After 100 rounds it is a draw.
