# Hit, wound and save: an attack must hit, then wound, then get past the armour.
#
# How to read this file:
#   - Whatever follows a # is a comment, and is ignored.
#   - `name: value` gives something a value. Keep the space after the colon.
#   - Lines that are indented belong to the line above them. Indent with spaces, never tabs.
#   - { a: 1, b: 2 } holds several named values on one line, and [a, b] is a list.
# After each change, `steelyard check rules.yaml` says whether it still makes sense.

format: 1
name: Hit, wound and save

# What every figure has. The value here is for any unit that doesn't give its own.
stats:
  move: 6 # inches moved in a turn
  fight: 4+ # the roll that it needs to hit in a fight: lower is better
  aim: 4+ # the roll that it needs to hit with a missile: lower is better
  attacks: 1 # dice that it rolls in a fight
  strength: 3 # of its blows, against toughness: higher is better
  toughness: 3 # against the strength of a blow or a missile: higher is better
  save: 7+ # the roll that it needs to ignore a wound (7+ is none): lower is better
  wounds: 1 # wounds that it takes to remove the figure

# What every weapon has, in the same way.
weapon_stats:
  shots: 1 # dice that it rolls
  power: 3 # the strength of its missiles: higher is better
  piercing: 0 # taken from the target's roll to save: higher is better

# Which stat says how many wounds it takes to remove a figure.
wounds: { stat: wounds }

# Each unit's cost in points, and the stats in which it differs from those above.
# To keep them in a spreadsheet instead, put its name here, as in `units: units.csv`.
units:
  recruit: { cost: 6 }
  trooper: { cost: 10, fight: 3+, aim: 3+, save: 5+ }
  raider: { cost: 10, move: 8, attacks: 2, aim: 5+, save: 6+ }
  brute: { cost: 23, attacks: 2, aim: 5+, strength: 4, toughness: 4, wounds: 2 }

# What a figure can buy: one piece for each `slot`. Gear can `add` to a stat, or be a `weapon`.
gear:
  blade: { cost: 2, slot: hand, add: { strength: 1 } }
  plate: { cost: 2, slot: body, add: { save: -1 } }
  rifle: { cost: 7, slot: gun, weapon: { rule: shoot, range: 24, piercing: 1 } }
  carbine: { cost: 6, slot: gun, weapon: { rule: shoot, range: 12, shots: 2 } }

# The usual points for one side.
lists:
  budget: 150

# What the dice do. `self` is the figure that rolls, and `target` is its enemy. Each D6 is a new roll.
# The | after a name says that the rule is on the indented lines below.
rules:
  melee: |
    repeat self.attacks: attack(self.fight, self.strength, 0)
  shoot: |
    repeat weapon.shots: attack(self.aim + target.cover, weapon.power, weapon.piercing)
  # Helpers for the two rules above. Their values are given in the brackets.
  attack(need, force, pierce): |
    if passes(need): # to hit
      if passes(4 + target.toughness - force): # to wound
        if D6 - pierce < target.save: wound target # not saved
  # A 1 always fails, and a 6 always succeeds unless the stat is `never`.
  passes(need): need < never and D6 >= max(2, min(6, need))

# A player's turn, in order. Each phase starts with a dash.
turn:
  phases:
    - move: self.move # how far a figure moves
    - shoot: shoot # the rule for a figure with an enemy in range
    - melee: melee # the rule for a figure that touches one
      acts: both # the other side strikes back

# Kinds of terrain. `cover` is the number that the rules read as `target.cover`.
terrain:
  hedge: { size: [4, 0.5], cover: 1 }
  wood: { size: [4, 4], cover: 1, going: 2 } # `going: 2` halves speed

# Where battles are fought. Distances are in inches.
scenarios:
  standard:
    table: [36, 36] # width and depth
    gap: 24 # between the two sides at the start
    rounds: 30 # after these, it is a draw
    terrain:
      - { kinds: [hedge, wood], count: 4, margin: 6 } # scattered anew for each battle
