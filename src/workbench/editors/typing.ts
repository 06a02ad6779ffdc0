/** A field that holds back what is typed until it is finished can be asked for it sooner. */

/** Gives false if the field with the focus has something that is refused. */
export const commitTyping = (): boolean =>
  document.activeElement?.dispatchEvent(new Event('commit', { cancelable: true })) ?? true;

/** The attributes of such a field. `commit` gives false if its text is refused. */
export const committedBy = (commit: (input: HTMLInputElement) => boolean): object => ({
  oncommit: (event: Event) => commit(event.currentTarget as HTMLInputElement) || event.preventDefault(),
});

/** Whether these keys ask to undo or to redo. On a keyboard with no Latin letters, it goes by their places. */
export function wayOf({ ctrlKey, metaKey, altKey, shiftKey, key, code }: KeyboardEvent): 'undo' | 'redo' | undefined {
  const letter = (/^[ -~]$/.test(key) ? key : code.replace('Key', '')).toLowerCase();
  if (!(ctrlKey || metaKey) || altKey || (letter !== 'z' && letter !== 'y')) return undefined;
  return letter === 'y' || shiftKey ? 'redo' : 'undo';
}
