export function listOf(items: string[]): string {
  if (items.length < 3) return items.join(' and ');
  const between = items.some((item) => item.includes(',')) ? '; ' : ', ';
  return `${items.slice(0, -1).join(between)}${between}and ${items[items.length - 1]}`;
}
