/** Reads each format back, as the programs that open it would. */
import MarkdownIt from 'markdown-it';
import { SCRIPT } from '../../../src/report/formats/page-script.ts';

const LETTERS = { lt: '<', gt: '>', quot: '"', amp: '&' };

/** Without the one script that every page has. */
export const withoutScript = (html) => html.replace(`<script>${SCRIPT}</script>`, '');

/** What is left once the tags are gone: a name that had become a tag would be missing. */
export const textOfMarkup = (markup) =>
  withoutScript(markup)
    .replace(/<[^>]*>/g, '')
    .replace(/&(lt|gt|quot|amp);/g, (_, name) => LETTERS[name]);

/** Like GitHub, it lets HTML through. */
export const htmlOfMarkdown = (markdown) => new MarkdownIt({ html: true }).render(markdown);

export function rowsOfCsv(text, separator = ',') {
  const rows = [[]];
  const cell = new RegExp(`(?:"((?:[^"]|"")*)"|([^${separator}\r\n]*))(${separator}|\r\n)`, 'g');
  for (const [, quoted, bare, end] of text.replace(/^\uFEFF/, '').matchAll(cell)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? bare);
    if (end !== separator) rows.push([]);
  }
  return rows.slice(0, -1);
}

/** The words of a page that show before anything is unfolded, with those in its charts at a desk's width. */
export function wordsShowing(html) {
  let body = html
    .slice(html.indexOf('<body>'))
    .replace(/<script>.*?<\/script>/gs, '')
    .replace(/<div class="narrow[^"]*">.*?<\/svg>/gs, '')
    .replace(/<title>.*?<\/title>/gs, '');
  const innermost = /<details[^>]*>\s*<summary>((?:(?!<\/summary>).)*)<\/summary>(?:(?!<details).)*?<\/details>/gs;
  while (body.includes('<details')) body = body.replace(innermost, '$1');
  return textOfMarkup(body.replaceAll('><', '> <')).match(/\S+/g).length;
}
