# Ranks and flanks: blocks of troops fight with their front ranks, and break when they are hurt.
#
# How to read this file:
#   - Whatever follows a # is a comment, and is ignored.
#   - `name: value` gives something a value. Keep the space after the colon.
#   - Lines that are indented belong to the line above them. Indent with spaces, never tabs.
#   - { a: 1, b: 2 } holds several named values on one line, and [a, b] is a list.
# After each change, `steelyard check rules.yaml` says whether it still makes sense.

format: 1
name: Ranks and flanks

# What every figure has. The value here is for any unit that doesn't give its own.
stats:
  move: 6 # inches moved in a turn
  fight: 4+ # the roll that it needs to hit in a fight: lower is better
  aim: 5+ # the roll that it needs to hit with a missile: lower is better
  attacks: 1 # dice that it rolls in a fight
  save: 5+ # the roll that it needs to ignore a hit (7+ is none): lower is better
  nerve: 8 # the most that its block may roll in a break test: higher is better
  wounds: 1 # wounds that it takes to remove the figure

# What every weapon has, in the same way.
weapon_stats:
  piercing: 0 # taken from the target's roll to save: higher is better

# Which stat says how many wounds it takes to remove a figure.
wounds: { stat: wounds }

# Each unit's cost for a figure, the size of its blocks, and the stats in which it differs from those above.
# `files` is how many figures wide a block stands, and `base` is one figure's width and depth.
units:
  spearman: { cost: 5, group_size: [10, 30], files: 5, base: [1, 1] }
  levy: { cost: 4, group_size: [16, 32], files: 8, base: [1, 1], fight: 5+, save: 6+, nerve: 7 }
  archer: { cost: 8, group_size: [10, 20], files: 10, base: [1, 1], fight: 5+, save: 7+, carries: bow }
  knight: { cost: 16, group_size: [5, 10], files: 5, base: [1, 2], move: 9, fight: 3+, attacks: 2, save: 3+ }

# What a figure can buy, or be given with `carries`. Gear can `add` to a stat, or be a `weapon`.
gear:
  shield: { cost: 1, slot: hand, add: { save: -1 } }
  bow: { cost: 3, slot: hand, weapon: { rule: shoot, range: 24 } }

# The usual points for one side.
lists:
  budget: 500

# What the dice do. `self` is those who roll, `self.count` is their number, and `target` is their enemy.
# The | after a name says that the rule is on the indented lines below. Each D6 is a new roll.
rules:
  # `aspect` is `front`, `flank` or `rear`: where the attackers stand, as their target sees it.
  melee: |
    let bonus = if aspect is front then 0 else 2
    repeat self.count * self.attacks: attack(self.fight - bonus, 0)
  shoot: |
    repeat self.count: attack(self.aim + target.cover, weapon.piercing)
  # A helper for the two rules above. Its values are given in the brackets.
  # A 1 always misses, and a 6 always hits unless the stat is `never`.
  attack(need, pierce): |
    if need < never and D6 >= max(2, min(6, need)): # to hit
      if D6 - pierce < target.save: wound target # not saved
  # Each full rank helps, up to three. A block that only just fails falls back.
  break_test: |
    let failed_by = 2D6 - self.nerve - min(3, self.ranks)
    if failed_by > 1: rout group of self
    else if failed_by > 0: push group of self back self.move

# A player's turn, in order. Each phase starts with a dash, and `by: group` has a block do it as one.
turn:
  phases:
    - move: self.move # how far a block moves
      charge: 2 * self.move # how far it moves into a fight
      pivot: 90 # the degrees that a move may turn it
      by: group
    - shoot: shoot # the rule for a block with an enemy in range, and ahead of it
      ranks: 2 # how many of its ranks take part
      by: group
    - melee: melee # the rule for a block that touches one
      ranks: 2
      by: group
  # A block tests whenever it takes casualties in a fight.
  reactions:
    - { after: casualty, rule: break_test, when: self.foes > 0 }

# Kinds of terrain. `cover` is the number that the rules read as `target.cover`.
terrain:
  wood: { size: [8, 6], cover: 1, going: 2 } # `going: 2` halves speed

# Where battles are fought. Distances are in inches.
scenarios:
  standard:
    table: [60, 48] # width and depth
    gap: 24 # between the two sides at the start
    rounds: 30 # after these, it is a draw
    terrain:
      - { kinds: wood, count: 3, margin: 6 } # scattered anew for each battle
