/** Tarjan's strongly connected components, without recursion. Each comes before those that it leads to. */
export function componentsOf(rows: { to: number }[][]): number[][] {
  const found = new Int32Array(rows.length).fill(-1);
  const lowest = new Int32Array(rows.length);
  const followed = new Int32Array(rows.length);
  const waiting = new Uint8Array(rows.length);
  const stack: number[] = [];
  const components: number[][] = [];
  let count = 0;
  for (const path = [0]; path.length > 0; ) {
    const state = path[path.length - 1];
    if (found[state] < 0) {
      found[state] = lowest[state] = count++;
      stack.push(state);
      waiting[state] = 1;
    }
    const to = rows[state][followed[state]++]?.to;
    if (to === undefined) {
      path.pop();
      const parent = path.at(-1);
      if (parent !== undefined) lowest[parent] = Math.min(lowest[parent], lowest[state]);
      if (lowest[state] !== found[state]) continue;
      const component = stack.splice(stack.lastIndexOf(state));
      for (const member of component) waiting[member] = 0;
      components.push(component);
    } else if (to >= 0 && found[to] < 0) path.push(to);
    else if (to >= 0 && waiting[to]) lowest[state] = Math.min(lowest[state], found[to]);
  }
  return components.reverse();
}
