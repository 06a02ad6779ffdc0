# Two answers that `price` must recover: the plume does nothing, and the twin is a man in all but name and cost.
format: 1
name: Javukchari, with planted answers
extends: javukchari
units:
  twin: { like: man, cost: 5 }
gear:
  plume: { cost: 2 }
