format: 1
name: Old Soldiers, with stands
extends: old-soldiers
credit: The rules are those of Old Soldiers, a wargamer's game for small children, in its version for one stand a side. They are restated here, not quoted.

# Only what differs from the game with single figures. An empty entry removes one of that game's.

units:
  arrow-man:
  gun-man:
  stand: { weapon: { name: bows, rule: volley, range: 150 } }

lists:
  figures: 1
  limits:
    - { most: 1 }

rules:
  base_depth: 40
  move: D6 * base_depth
  flight: base_depth
  our_score: D6
  their_score: D6

turn:
  phases:
    - move: move
    - shoot: volley
  break_points:

scenarios:
  hill:
  benchmark:

assumptions:
  - A tied roll does nothing.
  - Range is a child's hand span, 150 mm. A base is 40 mm deep, and distances are measured between the edges of bases.
  - A stand falls back straight away from the other, and stops at the edge of the table.
  - The table is open, 1,200 mm by 1,500 mm. The stands start 700 mm apart, and either is as likely to play first.
  - After 50 rounds it is a draw.
