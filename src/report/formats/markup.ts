/** Small pieces of HTML. Text is escaped here, and nowhere later. */
import { escaped } from '../text/escape.ts';

/** Messages set names and keys in backticks. */
export const prose = (text: string): string => escaped(text).replace(/`([^`\n]+)`/g, '<code>$1</code>');

/** `inner` is markup already. An element with nothing in it is left out. */
export function element(name: string, inner: string | string[], classes = ''): string {
  const markup = typeof inner === 'string' ? inner : inner.filter(Boolean).join('\n');
  return markup && `<${name}${classes && ` class="${classes}"`}>${markup}</${name}>`;
}

export const textIn = (name: string, text: string | undefined, classes = ''): string =>
  element(name, (name === 'p' || name === 'li' ? prose : escaped)(text?.trim() ?? ''), classes);
