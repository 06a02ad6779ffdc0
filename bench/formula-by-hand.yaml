format: 1
name: Javukchari, under a formula made by hand
extends: javukchari
options: { might: 0.7 }
tables:
  hardiness: { 0: 1, 1: 1.25, 2: 1.6, 3: 2.1, 4: 3 }
costs:
  figure: hardiness[self.save] * (3.8 + options.might * self.might)
  weapon: (0.1 * weapon.range + weapon.power) * (1 + 0.4 * self.aim)
  step: 0.25
units: { dwarf: &priced { cost: formula }, elf: *priced, man: *priced, orc: *priced }
gear:
  shield: *priced
  two-handed: *priced
  light-armour: *priced
  heavy-armour: *priced
  throwing: *priced
  sling: *priced
  short-bow: *priced
  long-bow: *priced
  crossbow: *priced
