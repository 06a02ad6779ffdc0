format: 1
name: Small Unit Combat
credit: The rules are those of Small Unit Combat and its companion post on melee, from the blog Jasoomian Dreams. They are restated here, not quoted.
measure: squares

# ---- Figures: five soldiers or one monster, on a square of ten feet ----

stats:
  move: 6
  quality: standard # its column of the table, when it is attacked
  fights_as: crossbow # its row of the table, in melee
  level: 6 # as a spell caster
  shielding: 0 # the cover that its shield is as good as
  quiver: 0 # arrows or bolts (option `ammunition`)

weapon_stats:
  row: sling

units:
  class-a: { quality: crack, fights_as: fireball }
  class-b: { quality: elite, fights_as: musket }
  class-c: { quality: veteran, fights_as: longbow }
  class-d: { quality: standard, fights_as: crossbow }
  class-e: { quality: green, fights_as: bow }
  class-f: { quality: poor, fights_as: sling }

slots: { missile: 1, shield: 1, folk: 1 }

gear:
  # The first range is the listed one. The second is twice that, at −1.
  musket: { slot: missile, weapon: { rule: shoot, row: musket, ranges: [9, 18] }, note: Tech level V. }
  longbow:
    {
      slot: missile,
      weapon: { rule: shoot, row: longbow, ranges: [12, 24] },
      note: Tech level IV.,
      set: { quiver: 12 },
      tags: archery,
    }
  crossbow:
    {
      slot: missile,
      weapon: { rule: shoot, row: crossbow, ranges: [15, 30] },
      note: Tech level IV.,
      set: { quiver: 20 },
      tags: archery,
    }
  bow:
    {
      slot: missile,
      weapon: { rule: shoot, row: bow, ranges: [10, 20] },
      note: Tech level II.,
      set: { quiver: 12 },
      tags: archery,
    }
  sling: { slot: missile, weapon: { rule: shoot, row: sling, ranges: [8, 16] }, note: Tech level I. }

  fireball: { slot: missile, tags: spell, weapon: { rule: shoot, row: fireball, ranges: [20, 40] } }
  web: { slot: missile, tags: spell, weapon: { rule: shoot, row: sling, ranges: [8, 16] } }
  lightning-bolt: { slot: missile, tags: spell, weapon: { rule: shoot, row: musket, ranges: [9, 18] } }
  flame-strike: { slot: missile, tags: spell, weapon: { rule: shoot, row: musket, ranges: [9, 18] } }
  blight: { slot: missile, tags: spell, weapon: { rule: shoot, row: musket, ranges: [9, 18] } }
  magic-missile: { slot: missile, tags: spell, weapon: { rule: shoot, row: sling, ranges: [8, 16] } }

  wooden-shield: { slot: shield, set: { shielding: 1 } }
  kite-shield: { slot: shield, set: { shielding: 2 } }
  tower-shield: { slot: shield, set: { shielding: 3 } }

  small: { slot: folk, note: Elves and goblins. }
  halfling: { slot: folk, tags: small }

lists:
  figures: 12

# ---- Dice ----

options:
  ammunition: false

counters:
  casts: if self is spell then 3 else 0
  arrows: if options.ammunition then self.quiver else 0

statuses:
  webbed: { bars: move }

tables:
  to_remove: |
    row       crack  elite  veteran  standard  green  poor
    fireball    4      4       3        3        2      2
    musket      5      4       4        3        3      2
    longbow     5      5       4        4        3      3
    crossbow    6      5       5        4        4      3
    bow         6      6       5        5        4      4
    sling       7      6       6        5        5      4

  to_save: [6, 5, 4, 3] # in cover 1, 2, 3 and 4

rules:
  shoot: |
    let penalty = if band = 2 then 1 else 0
    if weapon is spell: subtract 1 from self.casts
    if counts_arrows: subtract 1 from self.arrows
    if weapon is fireball or weapon is web:
      let figures = self.level / 2 round down
      for each enemy among figures nearest target: missile(penalty)
    else: missile(penalty)

  missile(penalty): |
    let roll = die(self is halfling and weapon is sling)
    if roll - penalty >= to_remove[weapon.row, target.quality] and not saves:
      if weapon is web: give target webbed for 2 rounds
      else: kill target

  saves: |
    let shelter = min(4, max(target.shielding, target.cover))
    if shelter = 0 then false else die(target is small) >= to_save[shelter]

  melee: |
    let penalty = if self is webbed then 1 else 0
    if die(self.charged) - penalty >= to_remove[self.fights_as, target.quality]: kill target # to remove

  die(rerolling): if rerolling then D6 reroll 1s else D6

  counts_arrows: options.ammunition and weapon is archery

  has_a_shot: if weapon is spell then self.casts > 0 else not counts_arrows or self.arrows > 0

# ---- A player's turn ----

turn:
  order: sides
  phases:
    - move: self.move
    - shoot: { rule: shoot, when: has_a_shot and target.foes = 0 }
    - melee: melee
      acts: both
      simultaneous: true

# ---- The map ----

terrain:
  brush: { size: [4, 3], cover: 1 }
  fog: { size: [5, 5], cover: 1 }
  low-fence: { size: [5, 1], cover: 2 }
  trees: { size: [4, 4], cover: 2 }
  trench: { size: [6, 1], cover: 3 }
  battlements: { size: [6, 1], cover: 3 }
  murder-hole: { size: [2, 1], cover: 4, note: The same save as for being hidden or invisible. }

scenarios:
  standard:
    grid: true
    table: [40, 37]
    gap: 24
    rounds: 100
    deploy: { files: 20, mix: true }
    terrain:
      - { kinds: [brush, fog, low-fence, trees], count: 6, margin: 4 }

  open:
    note: No cover at all.
    grid: true
    table: [40, 37]
    gap: 24
    rounds: 100
    deploy: { files: 20, mix: true }

  siege:
    note: A, the besieger, starts in a trench. B is on battlements, with murder holes at their centre.
    grid: true
    table: [40, 37]
    gap: 24
    rounds: 100
    deploy: { files: 20, mix: true }
    terrain:
      - { kinds: trench, at: [20, 6.5], size: [20, 1] }
      - { kinds: battlements, at: [20, 30.5], size: [20, 1] }
      - { kinds: murder-hole, at: [20, 30.5] }
    sides: { besieger: { score: 0 }, garrison: { score: 1 } }

assumptions:
  - A 7 cannot be rolled, so a shot that needs one is not taken.
  - A caster is level 6 (stat `level`). A fireball or a web attacks half that many figures, rounded down, each with its own roll.
  - Those figures are the target and its nearest friends, however far off and even in melee. All count as at the target's range.
  - A caster has three casts a game. A spell has the range of the row that it uses, and is saved against like any missile.
  - A web holds a figure for two of its own turns. It may still shoot, and its own melee rolls are at −1.
  - Arrows and bolts are not counted (option `ammunition`). When they are, a longbow has a bow's 12, and slings and muskets never run out.
  - The best single save counts, and a reroll is made once.
  - In melee, class A uses the fireball's row and class F the sling's.
  - Melee is simultaneous, and is fought in both players' turns. A figure strikes once, however many it touches.
  - A diagonal is one square, and touches. Figures move 6 squares, and may move and shoot.
  - Sides alternate, and either is as likely to play first. Nobody shoots into a melee.
  - A figure has one missile weapon or spell, and one shield. Tech levels restrict nothing.
  - The map is 40 squares by 37, with six pieces of cover drawn anew for each battle. Sides deploy 24 squares apart, in ranks of 20 in random order.
  - Cover shelters a figure that is in it, or nearer to it than the shooter is. It neither slows a move nor blocks sight, and figures block nobody's sight.
  - There is no morale, since the author's rules for it are not to hand. The last side standing wins, and after 100 rounds it is a draw. In `siege` the garrison has then won.
