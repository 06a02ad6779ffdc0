format: 1
name: Indian Mutiny
credit: >-
  The rules are those of the Indian Mutiny playsheet, a club's adaptation of Legends of the Old West.
  They are restated here, not quoted.
measure: inches

# ---- Troops ----

stats:
  shoot: 4 # the roll needed to hit
  fight: 3 # wins a tied melee
  strength: 3
  grit: 3
  attacks: 1
  wounds: 1
  pluck: 3
  arms: hand-weapon # what it fights with in melee
  pace: 6 + D6
  charge_pace: 6 + 2D6
  against_buildings: 0

weapon_stats:
  strength: 0
  blast: 0 # the strength of a shell against those under its template

wounds: { stat: wounds }

templates:
  man:
    group_size: [1, 20]
    gear: [missile, explosive, melee, mount, wagon, line]
  artillery: { tags: hauled, tactic: stand, gear: [mount] }
  gun: { like: artillery, group_size: 1, wounds: 4 } # on one base with its four crew, one to a wound
  crew: { like: artillery, group_size: 4 } # four figures who serve one gun

units:
  soldier: { like: man }
  recruit: { like: man, shoot: 5, fight: 2, pluck: 2 }
  highlander: { like: man, fight: 4, pluck: 4, tags: fearsome }
  unit-leader: { like: man, fight: 4, pluck: 5, tags: leader }
  war-leader: { like: man, fight: 5, grit: 4, attacks: 2, wounds: 2, pluck: 6, tags: leader }

  gun-6:
    like: gun
    against_buildings: D3
    weapon: &gun-6
      - { name: round-shot, rule: bombard, min_range: 8, range: 48, strength: 7, blast: 2, may_move: none }
      - { name: case-shot, rule: canister, range: 8, strength: 4, may_move: none }
  gun-9:
    like: gun
    against_buildings: D3 + 1
    weapon: &gun-9
      - { name: round-shot, rule: bombard, min_range: 8, range: 60, strength: 8, blast: 2, may_move: none }
      - { name: case-shot, rule: canister, range: 8, strength: 4, may_move: none }
  gun-18:
    like: gun
    against_buildings: D6
    weapon: &gun-18
      - { name: round-shot, rule: bombard, min_range: 8, range: 60, strength: 10, blast: 2, may_move: none }
      - { name: case-shot, rule: canister, range: 8, strength: 4, may_move: none }
  gun-24:
    like: gun
    against_buildings: D6 + 2
    weapon: &gun-24
      - { name: round-shot, rule: bombard, min_range: 10, range: 72, strength: 12, blast: 2, may_move: none }
      - { name: case-shot, rule: canister, range: 8, strength: 4, may_move: none }
  howitzer:
    like: gun
    weapon: &howitzer
      - {
          name: shell,
          rule: bombard,
          min_range: 12,
          range: 48,
          strength: 4,
          blast: 4,
          may_move: none,
          needs_sight: false,
        }
      - { name: case-shot, rule: canister, range: 8, strength: 4, may_move: none }

  # The same guns, with their crews as figures: `4 gun-9-crew` is one nine-pounder.
  gun-6-crew: { like: crew, against_buildings: D3, weapon: *gun-6 }
  gun-9-crew: { like: crew, against_buildings: D3 + 1, weapon: *gun-9 }
  gun-18-crew: { like: crew, against_buildings: D6, weapon: *gun-18 }
  gun-24-crew: { like: crew, against_buildings: D6 + 2, weapon: *gun-24 }
  howitzer-crew: { like: crew, weapon: *howitzer }

slots: { missile: 1, explosive: 1, melee: 1, mount: 1 }

gear:
  line:
    note: A line of two ranks, which alone fires volleys. `10 soldier + musket + line` starts in it, and other units in open order.
    files: 0.5 * self.group_size
    excludes: mounted

  horse: { slot: mount, tags: mounted, set: { pace: 10 + 2D6, charge_pace: 10 + 3D6 } }
  camel: { slot: mount, tags: mounted, set: { pace: 10 + 2D6, charge_pace: 10 + 3D6 } }
  elephant: { slot: mount, tags: [mounted, fearsome], set: { pace: 10 + D6, charge_pace: 10 + 2D6 } }
  bullock: { slot: mount, tags: mounted, set: { pace: 8 + D6, charge_pace: 0 } }
  wagon: { tags: hauled, only: mounted }

  # `may_move` is how far a figure may move and still fire.
  revolver:
    slot: missile
    weapon: { rule: [shoot, fan], range: 10, strength: 3 }
  heavy-pistol:
    slot: missile
    tags: makeshift
    weapon: { rule: shoot, range: 12, strength: 4, may_move: half }
  saturday-night-special:
    slot: missile
    note: It is concealed, which has no effect in battle.
    weapon: { rule: shoot, range: 6, strength: 3, tags: slow-reload }
  le-mat:
    slot: missile
    weapon:
      - { rule: shoot, range: 12, strength: 3, may_move: half }
      - { name: scattergun, rule: spread, range: 8, strength: 3, may_move: half }
  enfield:
    slot: missile
    weapon: { rule: shoot, range: 24, strength: 4, may_move: half, tags: slow-reload }
  musket:
    slot: missile
    weapon: { rule: shoot, range: 18, strength: 3, may_move: half, tags: slow-reload }
  buffalo-gun:
    slot: [missile, melee]
    note: The camel gun.
    set: { arms: two-handed }
    weapon: { rule: shoot, range: 30, strength: 4, may_move: none, tags: [blown-away, slow-reload] }
  shotgun:
    slot: missile
    weapon: { rule: shoot, range: 12, strength: 3, may_move: half, tags: [variable-strength, forceful] }
  sawn-off:
    slot: missile
    weapon: { rule: spread, range: 8, strength: 3, may_move: half }
  jezail:
    slot: missile
    weapon: { rule: shoot, range: 20, strength: 2, may_move: half, tags: slow-reload }
  thrown:
    slot: missile
    tags: makeshift
    weapon: { rule: shoot, range: 2 * self.strength }
  bow:
    slot: missile
    weapon: { rule: shoot, range: 18, strength: 2, may_move: half }
  dynamite:
    slot: explosive
    weapon: { rule: detonate, range: 2 * self.strength, strength: 6, may_move: half }
  nitro:
    slot: explosive
    excludes: mounted
    weapon: { rule: detonate, range: 3, strength: 10, may_move: none, tags: placed }

  two-handed: { slot: melee, set: { arms: two-handed } }
  improvised: { slot: melee, set: { arms: improvised } }
  unarmed: { slot: melee, set: { arms: unarmed } }

lists:
  figures: 24
  limits:
    - { of: war-leader, most: 1 }
    - { of: unit-leader, most: 1, in: group }
    - { of: gun, most: 1, per: 8 }
    - { of: crew, most: 4, per: 12 }

counters:
  scatter_shots: if self has le-mat then 1 else 0
  explosives: if self has dynamite or self has nitro then 1 else 0
  climbed: 0 # inches up a high wall

statuses:
  reloading: { bars: shoot }
  jammed: { bars: shoot }
  falling-back: { bars: [move, shoot] }
  climbing: { note: It was part of the way up a wall in its last turn. }
  fought: { bars: melee }

# ---- Dice ----

tables:
  # The D6 needed, with strength down the side and grit along the top. 6/4 is a 6 and then a 4 or more.
  wound_chart: |
    grit   1      2      3      4      5      6      7      8      9      10
    1      4      5      5      6      6      6/4    6/5    6/6    never  never
    2      4      4      5      5      6      6      6/4    6/5    6/6    never
    3      3      4      4      5      5      6      6      6/4    6/5    6/6
    4      3      3      4      4      5      5      6      6      6/4    6/5
    5      3      3      3      4      4      5      5      6      6      6/4
    6      3      3      3      3      4      4      5      5      6      6
    7      3      3      3      3      3      4      4      5      5      6
    8      3      3      3      3      3      3      4      4      5      5
    9      3      3      3      3      3      3      3      4      4      5
    10     3      3      3      3      3      3      3      3      4      4

  melee_modifier: |
    arms          to-win  to-wound
    hand-weapon    0       0
    two-handed    -1       1
    improvised    -1       0
    unarmed       -1      -1

rules:
  # Pluck. A unit's leader rolls for it, so `self` is the leader while he lives.

  pluck: pluck_test(max(self.pluck, highest pluck among friends within 12 of self with war-leader))

  pluck_test(value): |
    if 2D6 + value >= 10: note passed

  stand_firm: |
    pluck
    if not noted passed:
      push group of self back move
      give group of self falling-back for 0 rounds   # the rest of this round

  keep_the_field: |
    pluck_test(highest pluck among side of self)
    if not noted passed: rout side of self

  # Movement

  move: if short_of_crew then 0 else max(0, self.pace - drag)
  charge: if self is artillery then 0 else max(0, self.charge_pace - drag)
  drag: if self is hauled then 6 else 0

  climb: |
    let roll = D6
    if height <= 4:
      if roll = 1: note fell
      else: note crossed
      if roll = 6: note moves-on
    else:
      let reached = 4 + (if self is climbing then self.climbed else 0)
      if roll = 1: note fell, wound self, set self.climbed to 0
      else if reached >= height or (roll = 6 and reached + 4 >= height): note crossed, set self.climbed to 0
      else: note still-climbing, set self.climbed to reached, give self climbing for 1 round

  jump: |
    let roll = D6
    if roll = 1:
      if self is mounted: note refused
      else: note stumbled
    else:
      note crossed
      if roll = 6 or self is mounted: note moves-on

  # Shooting

  shoot: |
    if D6 >= self.shoot: hit # to hit
    if weapon is slow-reload: give self reloading for 1 round

  hit: |
    let easier = if weapon is forceful then 1 else 0
    if target.cover = 0 or D6 >= 2 + target.cover - easier: strike(shot_strength)

  shot_strength: |
    if weapon is thrown then self.strength
    else if weapon is variable-strength and distance <= 6 then 5
    else weapon.strength

  strike(power): |
    let blown_away = weapon is blown-away and wound_chart[limited(power), limited(target.grit), 1] > 4
    if (if blown_away then D6 >= 4 else wounds(power, target.grit, 0)): wound target, note wounded-by-fire

  fan: |
    let sharing = min(3, 1 + count friends within 1 of target)
    for each enemy among sharing nearest target: fanned_shots(6 / sharing round down)
    give self reloading for 1 round

  fanned_shots(dice): |
    repeat count (dice)D6 at 6+: hit # to hit

  spread: |
    for each figure in cone 8 by 3: pellets
    if weapon is scattergun: subtract 1 from self.scatter_shots

  pellets: |
    if D6 >= 4: strike(weapon.strength) # to hit

  detonate: |
    subtract 1 from self.explosives
    if weapon is placed or D6 >= self.shoot:
      for each figure within 1.5 of target: hit

  # Wounds

  wounds(power, grit, modifier): |
    let first_roll = wound_chart[limited(power), limited(grit), 1]
    let second_roll = wound_chart[limited(power), limited(grit), 2]
    D6 + modifier >= first_roll and D6 + modifier >= second_roll

  limited(value): max(1, min(10, value))

  # Melee

  # One combat: a figure against all its foes, who pool their dice.
  fight: |
    let their_attacks = max(1, self.foes) * target.attacks
    let our_arms = wielded(self.arms, self has makeshift)
    let their_arms = wielded(target.arms, target has makeshift)
    let ours = (self.attacks)D6 keep highest 1 + melee_modifier[our_arms, to_win]
    let theirs = (their_attacks)D6 keep highest 1 + melee_modifier[their_arms, to_win]
    let won = if ours != theirs then ours > theirs
      else if self.fight != target.fight then self.fight > target.fight
      else D6 >= 4
    if won:
      push target back 1
      repeat self.attacks:
        if wounds(self.strength, target.grit, melee_modifier[our_arms, to_wound]): wound target # to wound
    else:
      push self back 1
      repeat their_attacks:
        if wounds(target.strength, self.grit, melee_modifier[their_arms, to_wound]): wound self # to wound
    give group of self fought for 0 rounds

  # How many more enemies are fighting this unit than are fighting its foe. A line's second rank doesn't count.
  outnumbered_by: |
    (count enemies within 0.1 of self) - ((count group of target) - target.files) -
      (count enemies within 0.1 of target) + ((count group of self) - self.files)

  wielded(arms, makeshift): if arms is unarmed and makeshift then improvised else arms

  # Artillery

  bombard: |
    let roll = D6
    if roll = 1:
      let misfire = D6
      if misfire = 1:
        note destroyed
        repeat self.count: kill self
      else if misfire <= 5: note jammed, give self jammed for D3 rounds
      else: roll again
    else if roll = 6:
      note direct-hit
      strike(weapon.strength)
      for each other figure within 1.5 of target: strike(weapon.blast)
    else if roll <= 3:
      for each figure within 1.5 of target, (if roll = 2 then 2D6 else D6) short: strike(weapon.blast)
    else:
      for each figure within 1.5 of target, (if roll = 5 then 2D6 else D6) long: strike(weapon.blast)

  canister: |
    for each figure in cone 8 by 3: strike(weapon.strength)

  short_of_crew: (self is gun and self.wounds_left < 2) or (self is crew and count group of self < 2)

  building_damage: self.against_buildings

# ---- A round ----

turn:
  order: phases
  initiative_each_round: true # the drop
  reform: line # to or from open order, for a whole move
  phases:
    - move: move
      charge: charge
      charge_test: { rule: pluck, passed_if: passed }
      short_charge: stays
      by: group
    - shoot:
        - { rule: bombard, when: target.foes = 0 and not short_of_crew }
        - { rule: canister, when: target.foes = 0 and not short_of_crew }
      by: group
      at: figure
      rolls: once
    - shoot:
        - { rule: shoot, when: target.foes = 0 }
        - { rule: fan, when: target.foes = 0 and distance <= 6 }
        - { rule: spread, when: target.foes = 0 and (weapon is not scattergun or self.scatter_shots > 0) }
        - { rule: detonate, when: target.foes = 0 and self.explosives > 0 }
    # Each combat is rolled once, by its lone figure. So it is the smaller side of a melee that rolls, or else the first.
    - melee: { rule: fight, when: outnumbered_by >= 0 }
      acts: first
      at: figure
      ranks: 1
      arc: 360
      simultaneous: true
    - melee: { rule: fight, when: outnumbered_by > 0 and target is not fought }
      acts: both
      at: figure
      ranks: 1
      arc: 360
      simultaneous: true
    - test: { rule: keep_the_field, when: 2 * count side of self <= self.side_size }
      by: side
  reactions:
    - after: event
      event: wounded-by-fire
      rule: stand_firm
      when: self is not falling-back and (target has line or target is artillery)
    - { after: charge, tag: fearsome, rule: stand_firm, when: self is not falling-back }
    - { after: casualty, tag: unit-leader, rule: stand_firm, when: self is not falling-back }
    - { after: casualty, tag: war-leader, by: every-group, rule: stand_firm, when: self is not falling-back }

# ---- The table ----

terrain:
  road: { size: [4, 48], move: 2 }
  rough: { size: [8, 6], move: -2 }
  very-rough: { size: [6, 4], move: -4, cover: 1 }
  jungle: { size: [8, 6], move_at_most: 6, cover: 1, blocks_sight: true }
  low-wall:
    size: [6, 0.5]
    height: 1
    cover: 2
    crossing: { rule: jump, crossed_if: crossed, moves_on_if: moves-on }
  ditch:
    size: [6, 2]
    crossing: { rule: jump, crossed_if: crossed, moves_on_if: moves-on }
  high-wall:
    size: [4, 0.5]
    height: 3
    blocks_sight: true
    crossing: { rule: climb, crossed_if: crossed, moves_on_if: moves-on }
  rampart:
    size: [8, 1]
    height: 5
    blocks_sight: true
    crossing: { rule: climb, crossed_if: crossed, moves_on_if: moves-on }

scenarios:
  standard:
    note: Open country beside a road.
    table: [72, 48]
    gap: 30
    base: 1
    contact: 0.1
    rounds: 40
    deploy: { files: 30, spacing: 1.5 }
    terrain:
      - { kinds: road, at: [36, 24] }
      - { kinds: [rough, very-rough, jungle], count: 4, margin: 9 }
      - { kinds: [low-wall, ditch, high-wall], count: 4, margin: 9 }

  ruined-fort:
    note: Broken ramparts across the middle, and some of every other kind of ground.
    table: [72, 48]
    gap: 30
    base: 1
    contact: 0.1
    rounds: 40
    deploy: { files: 30, spacing: 1.5 }
    terrain:
      - { kinds: road, at: [36, 24] }
      - { kinds: rampart, at: [26, 24] }
      - { kinds: rampart, at: [46, 24] }
      - { kinds: jungle, margin: 9 }
      - { kinds: rough, margin: 9 }
      - { kinds: very-rough, margin: 9 }
      - { kinds: low-wall, count: 2, margin: 9 }
      - { kinds: high-wall, count: 2, margin: 9 }
      - { kinds: ditch, margin: 9 }

  open:
    note: A bare table.
    table: [72, 48]
    gap: 30
    base: 1
    contact: 0.1
    rounds: 40
    deploy: { files: 30, spacing: 1.5 }

assumptions:
  - The playsheet has no profiles and no points. The soldier, recruit, Highlander, unit leader and war leader are ours.
  - A unit has up to 20 figures and one unit leader. A side has one war leader, and a gun for every eight figures, or a crew of four among every twelve.
  - A figure has one missile weapon, one explosive and one mount. It has a hand weapon unless its gear says otherwise.
  - The drop, the rolls to hit and to get past cover, melee and the weapons' special rules follow public accounts of Legends of the Old West.
  - Whoever wins the drop, an even chance each round, goes first in every phase.
  - Without a leader, a unit uses its own pluck. It uses the war leader's only if that is higher, measuring from its own leader.
  - A unit that fails its test to charge stays put, as does one whose charge roll falls short.
  - Any other failure falls back a move, straight away from the cause and whatever the ground. The unit does not move, fire or test again that round.
  - A volley is the shooting of one unit that is in line. Every unit tests when the war leader falls.
  - A side that has lost half its figures tests at the end of each round, on the best pluck that it has left, and loses on a failure.
  - A unit rolls once for its move. An elephant charges 10 + 2D6. A mount changes nothing else in its rider's profile.
  - The playsheet names no formations. A unit is in open order, or on foot in a `line` of two ranks, base to base. Both ranks fire, but only within 45° of straight ahead, and only the front rank takes on more than one foe in a melee.
  - A change of formation takes a full move, so only weapons with no move penalty fire after it. The unit keeps its centre, faces any way, and needs room. It can't change in a melee.
  - A unit moves as one, and fires at one enemy unit. At an obstacle each figure takes its own risk, but all cross when the leader does, or the first of them if it has none.
  - A road's bonus is for a move that starts on it. Bad ground slows any move that touches it.
  - Crossing an obstacle ends a move unless the roll says "moves on". A mount that clears a jump moves on.
  - Figures on foot cross a ditch as a jump. Mounts and guns climb like anyone else.
  - A climb of over 4" takes a roll each turn, and gains 4" unless that is a fall. It is crossed on reaching the top, or on a 6 within 4" of it. A fall, or a turn away, loses all that was gained.
  - Getting a hit past cover needs 2 + cover, with no roll in the open. Jungle and very rough ground are cover 1, and a low wall is cover 2.
  - A move penalty of "half" may move up to half its roll and fire, and one of "full" may not move and fire.
  - Nobody fires at a figure in melee, though a template may catch one. Figures block nobody's sight. A figure that is reloading uses no other missile.
  - Fanning shares its six dice evenly among the target and up to two of its friends within 1".
  - A blast is 3" across. A spread is a cone 8" long and 3" wide. Both catch any base that they touch, friend or foe.
  - Explosives are used once, and cover protects against them. Dynamite must roll to hit. Nitro is placed, on foot, within 3" and with no roll.
  - A heavy pistol or thrown weapon serves an unarmed figure as an improvised weapon. A buffalo gun is two-handed in melee.
  - On the wound chart, 6/4 is a 6 and then a 4 or more, and a modifier applies to both rolls. Strength or grit above 10 counts as 10.
  - A melee is split into combats of one figure against one or more, with the larger side shared out evenly. Those who pool their dice all fight as the one of them who would fall first, and the lone figure's blows all fall on him.
  - A lone figure that loses a combat backs off. One of a larger unit steps back into line, so that unit fights on in the next round.
  - A gun has four crew, and stops firing and moving at three losses. They are four figures in `4 gun-9-crew`, and four wounds of one figure in `gun-9`. They are lost with a gun that bursts.
  - Guns fire before small arms. A gun never charges, and may not move and fire.
  - Ranges include both ends. A delayed shot is rolled again on the first table, as often as it takes.
  - A shell's template is a blast, and artillery allows no cover roll. A stray shell strikes all where it lands, at strength 2 from a cannon and 4 from a howitzer.
  - Canister is an 8" cone, for targets inside the minimum range. Every gun has it, and it never misfires.
  - Damage to buildings is shown by `odds` (rule `building_damage`), and plays no part in a battle.
  - The table is 6 by 4 feet, and the sides start 30" apart on 1" bases. After 40 rounds it is a draw.
