/** A command as a user would type it. */

/** Double quotes work in every shell, but only around text in which none of them would expand anything. */
function shellWord(word: string): string {
  if (/^[\w+:./-][\w+:./=%-]*$/.test(word)) return word;
  return /[$`\\"!\n]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

export const commandLine = (words: string[]): string => ['steelyard', ...words].map(shellWord).join(' ');

/** The words that change a game: the sheets that a command names, and what it sets. */
export const changesIn = (command: string[] = [], set: string[] = []): string[] => [
  ...command.flatMap((word, at) => (word === '--units' || word === '--gear' ? [word, command[at + 1]] : [])),
  ...set.flatMap((change) => ['--set', change]),
];
