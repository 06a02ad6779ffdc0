# A squad game as a designer first wrote it. Both this build and 0.3.0 can play it, so they can be timed on the same file.
format: 1
name: Dark Sector
stats: { quality: 4+, defence: 4+, tough: 1, speed: 6, impact: 0, fear: 0 }
weapon_stats: { attacks: 1, ap: 0, blast: 1, deadly: 1 }
wounds: { stat: tough, excess: lost }
counters:
  dealt: 0 # wounds caused in this melee
statuses:
  shaken: { bars: [move, shoot] }
  fatigued: {}
templates:
  legion: { factions: legion, gear: [] }
  swarm: { factions: swarm, gear: [] }
units:
  # --- Iron Legion
  captain:
    {
      like: legion,
      cost: 55,
      quality: 3,
      defence: 3,
      tough: 3,
      group_size: 1,
      tags: [leader, hero],
      carries: [pistol, sword],
      gear: [fist],
    }
  recruits:
    { like: legion, cost: 11, quality: 5, defence: 5, group_size: [10, 10], carries: [rifle, knife], gear: [special] }
  troopers:
    {
      like: legion,
      cost: 28,
      quality: 3,
      defence: 3,
      group_size: [5, 10],
      carries: [heavy-rifle, knife],
      gear: [special],
    }
  scouts:
    {
      like: legion,
      cost: 24,
      quality: 4,
      defence: 4,
      group_size: [5, 5],
      tags: [stealth, scout],
      carries: [rifle, knife],
      gear: [special],
    }
  wardens:
    {
      like: legion,
      cost: 70,
      quality: 3,
      defence: 3,
      tough: 3,
      group_size: [3, 3],
      tags: [ambush],
      carries: [storm-gun, sword],
      gear: [fist],
    }
  bikers:
    {
      like: legion,
      cost: 70,
      quality: 3,
      defence: 3,
      tough: 3,
      speed: 8,
      impact: 1,
      group_size: [3, 3],
      carries: [storm-gun, knife],
    }
  walker:
    { like: legion, cost: 290, quality: 3, defence: 2, tough: 12, fear: 2, group_size: 1, carries: [gatling, stomp] }
  tank:
    {
      like: legion,
      cost: 400,
      quality: 3,
      defence: 2,
      tough: 12,
      speed: 8,
      impact: 6,
      group_size: 1,
      tags: vehicle,
      carries: [battle-cannon, hull-gun],
    }
  apc:
    {
      like: legion,
      cost: 180,
      quality: 3,
      defence: 2,
      tough: 6,
      speed: 8,
      impact: 3,
      group_size: 1,
      tags: [vehicle, transport],
      carries: [hull-gun],
    }
  howitzer:
    { like: legion, cost: 150, quality: 4, defence: 4, tough: 6, speed: 4, group_size: 1, carries: [shell, knife] }
  # --- the Swarm
  prime:
    {
      like: swarm,
      cost: 80,
      quality: 4,
      defence: 4,
      tough: 6,
      fear: 1,
      group_size: 1,
      tags: [leader, hero],
      carries: [talons],
    }
  gnashers:
    { like: swarm, cost: 11, quality: 5, defence: 5, speed: 8, group_size: [10, 20], tags: furious, carries: [claws] }
  spitters:
    { like: swarm, cost: 11, quality: 5, defence: 5, group_size: [10, 20], carries: [spit, knife], gear: [acid-jet] }
  stalkers:
    {
      like: swarm,
      cost: 32,
      quality: 3,
      defence: 4,
      speed: 8,
      group_size: [5, 10],
      tags: [stealth, scout],
      carries: [razors],
    }
  warriors:
    { like: swarm, cost: 45, quality: 4, defence: 4, tough: 3, group_size: [3, 6], carries: [talons], gear: [barb-gun] }
  runners:
    {
      like: swarm,
      cost: 55,
      quality: 4,
      defence: 4,
      tough: 3,
      speed: 10,
      impact: 2,
      group_size: [3, 3],
      carries: [talons],
    }
  behemoth:
    {
      like: swarm,
      cost: 340,
      quality: 4,
      defence: 2,
      tough: 12,
      fear: 2,
      impact: 3,
      group_size: 1,
      tags: regeneration,
      carries: [crusher, stomp],
    }
  gunbeast:
    { like: swarm, cost: 330, quality: 4, defence: 2, tough: 12, fear: 2, group_size: 1, carries: [rupture, stomp] }
  sporecaster:
    { like: swarm, cost: 130, quality: 4, defence: 3, tough: 6, speed: 4, group_size: 1, carries: [spore, knife] }
gear:
  knife: { weapon: { rule: fight } }
  sword: { weapon: { rule: fight, attacks: 3, ap: 1 } }
  claws: { weapon: { rule: fight, attacks: 2 } }
  talons: { weapon: { rule: fight, attacks: 4, ap: 1 } }
  razors: { weapon: { rule: fight, attacks: 3, ap: 1, tags: rending } }
  stomp: { weapon: { rule: fight, attacks: 4, ap: 1 } }
  crusher: { weapon: { rule: fight, attacks: 4, ap: 4, deadly: 3 } }
  pistol: { weapon: { rule: shoot, range: 12, ap: 1 } }
  rifle: { tags: basic, weapon: { rule: shoot, range: 24 } }
  heavy-rifle: { tags: basic, weapon: { rule: shoot, range: 24, ap: 1 } }
  storm-gun: { weapon: { rule: shoot, range: 24, attacks: 3, ap: 1 } }
  gatling: { weapon: { rule: shoot, range: 24, attacks: 8, ap: 1 } }
  hull-gun: { weapon: { rule: shoot, range: 30, attacks: 3, ap: 1 } }
  battle-cannon: { weapon: { rule: shoot, range: 36, attacks: 2, ap: 3, deadly: 6 } }
  shell: { weapon: { rule: shoot, range: 48, attacks: 2, ap: 1, blast: 3, needs_sight: false, tags: indirect } }
  spit: { tags: basic, weapon: { rule: shoot, range: 12, attacks: 2 } }
  rupture: { weapon: { rule: shoot, range: 30, attacks: 3, ap: 3, deadly: 3 } }
  spore: { weapon: { rule: shoot, range: 36, attacks: 2, ap: 1, blast: 3, needs_sight: false, tags: indirect } }
  # swaps: one model replaces its basic gun
  plasma: { cost: 10, slot: special, tags: swap, weapon: { rule: shoot, range: 24, ap: 4 } }
  fusion: { cost: 15, slot: special, tags: swap, weapon: { rule: shoot, range: 12, ap: 4, deadly: 3 } }
  flamer: { cost: 10, slot: special, tags: swap, weapon: { rule: shoot, range: 12, blast: 3, tags: reliable } }
  machine-gun: { cost: 20, slot: special, tags: swap, weapon: { rule: shoot, range: 30, attacks: 3, ap: 1 } }
  acid-jet: { cost: 10, tags: swap, weapon: { rule: shoot, range: 12, ap: 2, blast: 3 } }
  barb-gun: { cost: 15, weapon: { rule: shoot, range: 18, attacks: 3 } }
  fist: { cost: 15, weapon: { rule: fight, attacks: 3, ap: 4 } }
lists:
  budget: 2000
  limits:
    - { of: swap, most: 1, per: 5, in: group }
    - { of: hero, most: 4 }
rules:
  die(need): max(2, min(6, need))
  shoot: |
    let stealthy = if target is stealth and distance > 9 then 1 else 0
    let lobbed = if weapon is indirect and self.moved then 1 else 0
    let base = if weapon is reliable then 2 else self.quality
    let covered = if weapon.blast > 1 then 0 else target.cover
    strike(die(base + stealthy + lobbed), covered, false)
  fight: |
    let need = if self is fatigued or self is shaken then 6 else die(self.quality)
    strike(need, 0, self is furious and self.charged)
  ram: |
    repeat count (self.count * self.impact)D6 at 2+: hit(0, 0, 1, true)
  strike(need, cover, sixes_double): |
    repeat self.count * weapon.attacks:
      let roll = D6
      if roll >= need:
        let rends = roll = 6 and weapon is rending
        let n = min(weapon.blast, target.count) * (if roll = 6 and sixes_double then 2 else 1)
        repeat n: hit(if rends then 4 else weapon.ap, cover, weapon.deadly, not rends)
  hit(ap, cover, deadly, may_regenerate): |
    if D6 < die(target.defence + ap - cover):
      let through = if target is regeneration and may_regenerate then count (deadly)D6 below 5 else deadly
      if through > 0: wound target by through, note hurt
  tire: |
    give group of self fatigued for 0 rounds
  halved: |
    if self.group_size = 1 then self.wounds_lost * 2 >= self.tough else (count group of self) * 2 <= self.group_size
  morale: |
    if halved and D6 < self.quality:
      if self.foes > 0: rout group of self, note routed
      else: give group of self shaken for 1 round
turn:
  order: groups
  phases:
    - { move: self.speed, run: self.speed, charge: 2 * self.speed, by: group }
    - {
        shoot: { rule: shoot, when: weapon is swap or weapon is not basic or self is not swap },
        by: group,
        weapons: all,
      }
    - { melee: { rule: ram, when: self.charged and self.impact > 0 and self is not fatigued }, by: group }
    - { melee: fight, by: group, weapons: all, acts: both, order: if self.charged then 1 else 0 }
    - { test: { rule: tire, when: self.charged }, by: group }
  reactions:
    - { after: event, event: hurt, by: group, rule: morale }
terrain:
  ruin: { size: [8, 6], cover: 1, blocks_sight: true }
  wood: { size: [8, 6], cover: 1, blocks_sight: true, move_at_most: 6 }
  wall: { size: [6, 1], cover: 1 }
scenarios:
  seize:
    table: [72, 48]
    gap: 24
    base: 1.25
    rounds: 4
    deploy: { files: 40 }
    terrain: [{ kinds: [ruin, wood, wall], count: 12, margin: 4 }]
    objectives:
      - { at: [14, 24], radius: 3 }
      - { at: [36, 24], radius: 3 }
      - { at: [58, 24], radius: 3 }
    score: self.objectives
    at_limit: score
