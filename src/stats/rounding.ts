/** Rounds a list of prices together, so that errors in things which are bought together tend to cancel. */

interface Rounding {
  fair: number[];
  /** For each, the one or two prices that it may have. It starts at the first. */
  choices: number[][];
  /** An error `e` in the prices spoils the balance in proportion to eᵀ · weights · e. */
  weights: number[][];
}

/** One or two at a time change to their other choice, while that helps. */
export function roundPrices({ fair, choices, weights }: Rounding): number[] {
  const prices = choices.map(([first]) => first);
  const otherOf = (item: number): number => choices[item].find((price) => price !== prices[item]) ?? prices[item];
  for (;;) {
    const slopes = weights.map((row) => fair.reduce((sum, value, item) => sum + row[item] * (prices[item] - value), 0));
    const flips = fair.map((_, item) => otherOf(item) - prices[item]);
    const alone = flips.map((change, item) => change * (2 * slopes[item] + change * weights[item][item]));
    let best = { gain: -1e-9 * Math.max(...alone.map(Math.abs)), items: [] as number[] };
    for (const one of fair.keys()) {
      for (let other = one; other < fair.length; other++) {
        const gain =
          one === other ? alone[one] : alone[one] + alone[other] + 2 * flips[one] * flips[other] * weights[one][other];
        if (gain < best.gain) best = { gain, items: [...new Set([one, other])] };
      }
    }
    if (best.items.length === 0) return prices;
    for (const item of best.items) prices[item] = otherOf(item);
  }
}
