# Squads and heroes: each squad moves, shoots and fights as one, and plays for objectives.
#
# How to read this file:
#   - Whatever follows a # is a comment, and is ignored.
#   - `name: value` gives something a value. Keep the space after the colon.
#   - Lines that are indented belong to the line above them. Indent with spaces, never tabs.
#   - { a: 1, b: 2 } holds several named values on one line, and [a, b] is a list.
# After each change, `steelyard check rules.yaml` says whether it still makes sense.

format: 1
name: Squads and heroes

# What every figure has. The value here is for any unit that doesn't give its own.
stats:
  move: 6 # inches moved in a turn
  fight: 4+ # the roll that it needs to hit in a fight: lower is better
  aim: 4+ # the roll that it needs to hit with a gun: lower is better
  attacks: 1 # dice that it rolls in a fight
  save: 5+ # the roll that it needs to ignore a hit (7+ is none): lower is better
  morale: 4+ # the roll that its squad needs to stand its ground: lower is better
  wounds: 1 # wounds that it takes to remove the figure

# What every weapon has, in the same way.
weapon_stats:
  shots: 1 # dice that it rolls
  piercing: 0 # taken from the target's roll to save: higher is better

# Which stat says how many wounds it takes to remove a figure.
wounds: { stat: wounds }

# Each unit's cost for a figure, the size of its squads, and the stats in which it differs from those above.
# `carries` is gear that it has for nothing, `gear` is what it may buy, and `base` is the width of a larger base.
# A `leader` can join a squad, as in "(captain, 5 trooper)".
units:
  trooper: { cost: 10, group_size: [5, 10], carries: rifle, gear: [machine-gun] }
  raider: { cost: 7, group_size: [5, 10], move: 8, attacks: 2, save: 6+, gear: [] }
  captain: { cost: 30, group_size: 1, tags: leader, fight: 3+, attacks: 3, morale: 3+, wounds: 3, gear: [] }
  monster: { cost: 95, group_size: 1, base: 3, attacks: 8, save: 3+, wounds: 6, gear: [] }

# Gear that is bought takes the place of what a figure carries in that `slot`.
gear:
  rifle: { slot: gun, weapon: { rule: shoot, range: 24 } }
  machine-gun: { cost: 12, slot: gun, weapon: { rule: shoot, range: 30, shots: 3, piercing: 1 } }

# The usual points for one side, and what a squad may hold.
lists:
  budget: 400
  limits:
    - { of: machine-gun, most: 1, per: 5, in: group }

# What the dice do. `self` is those who roll, `self.count` is their number, and `target` is their enemy.
# The | after a name says that the rule is on the indented lines below. Each D6 is a new roll.
rules:
  melee: |
    repeat self.count * self.attacks: attack(self.fight, 0)
  shoot: |
    repeat self.count * weapon.shots: attack(self.aim + target.cover, weapon.piercing)
  # A helper for the two rules above. Its values are given in the brackets.
  # A 6 always hits, unless the stat is `never`.
  attack(need, pierce): |
    if need < never and D6 >= min(6, need): # to hit
      if D6 - pierce < target.save: wound target # not saved
  # A squad's leader rolls for it, if it has one.
  stand_firm: |
    if D6 < self.morale: rout group of self

# A squad's turn, in order. Each phase starts with a dash, and `by: group` has the squad do it as one.
turn:
  order: groups # the sides take turns to play one squad each
  phases:
    - move: self.move # how far a squad moves
      run: self.move # how much further, if it does nothing else
      charge: 2 * self.move # how far it moves into a fight
      by: group
    - shoot: shoot # the rule for a squad with an enemy in range
      by: group
    - melee: melee # the rule for a squad that touches one
      acts: both # the other side strikes back
      by: group
  # A squad tests when it takes casualties that leave it at half strength or less.
  reactions:
    - { after: casualty, rule: stand_firm, when: 2 * count group of self <= self.group_size }

# Kinds of terrain. `cover` is the number that the rules read as `target.cover`.
terrain:
  wall: { size: [6, 1], cover: 1 }
  ruin: { size: [6, 5], cover: 1, blocks_sight: true }

# Where battles are fought. Distances are in inches.
scenarios:
  standard:
    table: [60, 44] # width and depth
    gap: 24 # between the two sides at the start
    rounds: 5 # after these, the side that holds more objectives wins
    terrain:
      - { kinds: [wall, ruin], count: 6, margin: 6 } # scattered anew for each battle
    objectives: # each is held by a side that is alone on it
      - { at: [14, 22], radius: 3 }
      - { at: [30, 22], radius: 3 }
      - { at: [46, 22], radius: 3 }
