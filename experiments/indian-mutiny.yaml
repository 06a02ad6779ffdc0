format: 1
name: Rifles, guns and pluck in the Indian Mutiny playsheet
rules: indian-mutiny
seed: 1
notes: |
  The playsheet has no points, so an umpire must make a fair game by eye. Here the yardstick is a soldier with a musket.

  1. **The Enfield against the musket, jezail and bow:** how many men is each worth?
  2. **The guns:** how many men is a battery worth, and does its size matter?
  3. **Pluck:** how much does it matter, in a firefight and in a charge? Is a line, which fires volleys, better than open
     order?

  The playsheet has no profiles either. The soldiers and leaders are ours.

forces:
  muskets: 2x (10 soldier + musket)
  lines: 2x (10 soldier + musket + line)

studies:
  - study: matrix
    title: Enfield, musket, jezail or bow? Man for man
    notes: The Enfield has the longest range and hits hardest. The bow is weak, but alone needs no turn to reload.
    trials: 1500
    budget: 16
    profiles: [soldier + enfield, soldier + musket, soldier + jezail, soldier + bow]

  - study: curve
    title: How many muskets is each weapon worth?
    notes: To make a fair game, give the side with muskets this many men for each of the enemy's.
    show: cost
    trials: 700
    budget: 16
    profiles: [soldier + enfield, soldier + jezail, soldier + bow]
    against: soldier + musket

  - study: skirmish
    title: Does the Enfield's edge depend on the ground, or on how it is used?
    notes: Side A has Enfields and side B muskets. A side that kites keeps to its longest range, and backs away from a charge.
    a: 2x (10 soldier + enfield)
    b: muskets
    trials: 1500
    measure: wins
    baseline: Open country
    variants:
      Bare table: scenario=open
      Ruined fort: scenario=ruined-fort
      Enfields kite: tactics=kite,auto
      Muskets rush: tactics=auto,rush

  - study: skirmish
    title: How many muskets is a pair of guns worth?
    notes: Both sides have the same infantry. Side A adds a pair of nine-pounders, and side B a further unit of this many men.
    a: 2x (10 soldier + musket), 2x (gun-9)
    b: 2x (10 soldier + musket), {men} soldier + musket
    trials: 2000
    sweep: men=1..8
    solve: 50%

  - study: skirmish
    title: Does the size of the guns matter?
    notes: Side A adds a pair of each kind, and side B adds nothing.
    a: 2x (10 soldier + musket), 2x ({gun})
    b: muskets
    trials: 1500
    sweep: gun=gun-6, gun-9, gun-18, gun-24, howitzer

  - study: odds
    title: What does one round from each gun do?
    notes: |
      The exact number killed, on average, in a unit of ten men in the open. An ordinary soldier is at the left, and
      tougher targets to the right. The wound chart has a best roll, and strength beyond that adds nothing. Damage to
      buildings, where the guns differ most, plays no part in these battles.
    rule: bombard
    self: "{gun}"
    target: 10 soldier + grit={grit}
    given: distance=24
    measure: kills
    sweep: [grit=3..8, "gun=gun-6, gun-9, gun-18, gun-24, howitzer"]

  - study: skirmish
    title: Line or open order?
    notes: |
      Side A starts in line, and side B in open order. A line's volleys make the enemy test its pluck, but a line must face
      its target, and forming one takes a move.
    a: lines
    b: muskets
    trials: 2000
    measure: wins
    baseline: Either may change
    variants:
      Neither may change: turn.reform=[]

  - study: skirmish
    title: How much does pluck matter in a firefight?
    notes: Only side A's pluck changes. A unit that is wounded by a volley must pass a test, or fall back without firing.
    a: 2x (10 soldier + musket + line + pluck={pluck})
    b: lines
    trials: 1500
    sweep: pluck=1..8

  - study: skirmish
    title: How much does pluck matter in a charge?
    notes: Side A is horsemen with no firearms. They must pass a test to charge, as well as under a volley.
    a: 2x (10 soldier + horse + pluck={pluck})
    b: lines
    trials: 1500
    sweep: pluck=1..8

  - study: skirmish
    title: Is pluck worth more than skill, grit, numbers or a leader?
    notes: |
      Side A gets one improvement at a time, and a leader takes the place of a soldier. Everyone is in line, and fires at the
      nearest unit. Leaders fall last. Where players may pick them off, they are worth less than this.
    tactics: stand
    a: lines
    b: lines
    trials: 4000
    measure: wins
    baseline: Equal sides
    variants:
      A point of pluck: a=2x (10 soldier + musket + line + pluck=4)
      A point of shooting: a=2x (10 soldier + musket + line + shoot=3)
      A point of grit: a=2x (10 soldier + musket + line + grit=4)
      One more man in each unit: a=2x (11 soldier + musket + line)
      A leader in each unit: a=2x (9 soldier + musket + line, unit-leader + musket + line)
      A war leader: a=(9 soldier + musket, war-leader + musket) + line, 10 soldier + musket + line
    expect: wins in Equal sides between 45% and 55%
