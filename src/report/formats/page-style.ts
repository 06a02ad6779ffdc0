/** The report's style sheet. It names no font or image that would have to be fetched. */
export const STYLE = `
* { box-sizing: border-box; }
html { color: #1d242c; background: #fff; font: 16px/1.5 system-ui, Helvetica, Arial, sans-serif; }
body { max-width: 792px; margin: 0 auto; padding: 40px 24px 64px; overflow-wrap: anywhere; }
h1 { font-size: 1.9rem; line-height: 1.2; margin: 0 0 12px; }
h1.long { font-size: 1.4rem; }
h2 { font-size: 1.35rem; line-height: 1.25; margin: 0 0 8px; }
h3 { font-size: 1rem; margin: 0 0 6px; }
p, ul, ol { margin: 0 0 12px; }
ul, ol { padding-left: 1.4em; }
li { margin: 4px 0; }
a { color: #2166ac; }
nav, header h2 { margin-top: 24px; }
header + main section, footer { margin-top: 40px; padding-top: 28px; border-top: 1px solid #cfd5dc; }
.game { margin: 0 0 4px; color: #2166ac; font-weight: 600; }
.notes h2 { font-size: 1.15rem; }
.notes :is(h2, h3, h4, h5, h6) { margin: 16px 0 6px; }
.notes :is(h4, h5, h6) { font-size: 0.9rem; }
.notes table { display: block; overflow-x: auto; margin-bottom: 12px; }
.notes li > :is(p, ul, ol) { margin-bottom: 0; }
.center { text-align: center; }
blockquote { margin: 0 0 12px; padding-left: 12px; border-left: 4px solid #cfd5dc; }
code, pre, .command { font-family: ui-monospace, Menlo, Consolas, monospace; font-size: 0.9em; }
pre, .command { white-space: pre-wrap; }
.command { user-select: all; }
.quiet, summary { color: #55606c; font-size: 0.875rem; }
.alert { padding: 8px 12px; border-left: 4px solid #c4620a; background: #fdf4e7; }
.warning { white-space: pre-wrap; }
.located { font: 0.8rem/1.4 ui-monospace, monospace; }
.method { margin-top: 24px; }
.lead { font-size: 1.05rem; }
.advice { padding: 0; list-style: none; counter-reset: advice; }
.advice li { position: relative; margin: 0; padding: 10px 0 10px 40px; border-top: 1px solid #e4e7eb; }
.advice li::before { counter-increment: advice; content: counter(advice); position: absolute; left: 0; top: 9px; }
.advice li::before { width: 28px; border-radius: 50%; background: #2166ac; color: #fff; font-weight: 600; }
.advice li::before { line-height: 28px; text-align: center; }
.advice p { margin: 0; font-size: 0.925rem; }
.advice .action { font-size: 1.05rem; font-weight: 600; }
.advice .effect { color: #2166ac; }
.opening .exhibit, h2.details { margin-top: 36px; }
.fold { border-top: 1px solid #cfd5dc; }
.fold > summary { width: auto; padding: 9px 0; color: #1d242c; }
.fold > summary h2 { display: inline; font-size: 1rem; }
.fold[open] { padding-bottom: 16px; }
header + main .fold section, footer.folded { margin: 0; padding: 0; border: 0; }
.exhibit { margin: 24px 0; }
.exhibit p { margin: 6px 0; }
.charts { display: flex; flex-wrap: wrap; gap: 16px 32px; align-items: flex-end; }
figure { margin: 0; max-width: 100%; }
figure.titled { width: 350px; }
figcaption { font-size: 0.875rem; }
figcaption b { display: block; }
svg { display: block; max-width: 100%; height: auto; overflow: visible; }
svg text { pointer-events: none; }
.tip { position: fixed; width: max-content; max-width: min(320px, 90vw); padding: 6px 10px; border-radius: 4px; }
.tip { color: #fff; background: #1d242c; font-size: 0.875rem; pointer-events: none; }
.pointed { filter: drop-shadow(0 0 2px #1d242c); }
/* A shadow shows that there is more to the right. White that moves with the contents hides it at their end. */
.scroll { overflow-x: auto; background: linear-gradient(#fff, #fff) right / 16px 100% no-repeat local,
  linear-gradient(to left, #0003, #0000) right / 12px 100% no-repeat; }
.oversize svg { max-width: none; }
.narrow, .imprint { display: none; }
summary { cursor: pointer; width: fit-content; }
table { border-collapse: collapse; font-size: 0.875rem; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 10px; border-bottom: 1px solid #e4e7eb; text-align: left; vertical-align: top; }
th { border-bottom-color: #aab2bb; vertical-align: bottom; overflow-wrap: normal; }
td { overflow-wrap: break-word; max-width: 26em; }
th:first-child, td:first-child { padding-left: 0; }
.right { text-align: right; }
td.right, .whole, .opening .quiet code { white-space: nowrap; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 4px 16px; margin: 0 0 20px; }
dt { color: #55606c; }
dd { margin: 0; }
footer { font-size: 0.875rem; }
@media screen and (max-width: 640px) {
  body { padding: 24px 14px 48px; }
  h1 { font-size: 1.5rem; }
  h1.long { font-size: 1.2rem; }
  .wide { display: none; }
  .narrow { display: block; }
  table { font-size: 0.8rem; }
  th, td { padding: 5px 4px; }
  td.right { white-space: normal; }
  .cards, .cards tbody { display: block; }
  .cards thead, .cards td:empty { display: none; }
  .cards tr { display: flex; flex-wrap: wrap; gap: 2px 16px; padding: 8px 0; border-bottom: 1px solid #e4e7eb; }
  .cards tr:first-child { border-top: 1px solid #aab2bb; }
  .cards td { max-width: 100%; padding: 0; border: 0; text-align: left; }
  .cards td[data-head]::before { content: attr(data-head); display: block; color: #55606c; font-size: 0.72rem; }
  .cards .name, .cards .long { flex-basis: 100%; }
  .cards .long { order: 1; }
  .cards .name, .cards .rank { font-weight: 600; }
  .cards .rank { width: 24px; margin-right: -16px; white-space: nowrap; }
  .cards .rank + .name { flex-basis: calc(100% - 24px); }
}
@page { margin: 14mm; }
@media print {
  html { font-size: 13px; print-color-adjust: exact; }
  body { max-width: none; padding: 0; }
  nav, .tip, .opening details, details:not([open], .fold, .fold *) { display: none; }
  :is(.fold, .fold details)::details-content { content-visibility: visible; display: block; }
  .fold > summary { display: block; margin-top: 16px; break-after: avoid; }
  .fold > summary h2 { font-size: 1.35rem; }
  h2.details { break-before: page; }
  h1, h2, h3, section > .quiet:first-child { break-after: avoid; }
  figure, tr, .alert, footer:not(.folded), .advice li, .opening .exhibit { break-inside: avoid; }
  /* What players are handed has its small print beside the title, since at the end that could take a sheet of its own. */
  .imprint { display: block; float: right; width: 36%; margin: 0 0 8px 16px; color: #55606c; font-size: 0.65rem; }
  .imprint ~ footer { display: none; }
  .opening > .quiet:last-child, .imprint + main .method { break-before: avoid; }
  figure.titled { width: 46%; }
  .opening svg { max-width: 560px; }
  .opening .exhibit { margin-top: 20px; }
  table { font-size: 0.8rem; }
  th, td { padding: 3px 6px; }
  td.right { white-space: normal; }
  .scroll { overflow: visible; background: none; }
  .oversize svg { max-width: 100%; }
  .charts svg { max-height: 88vh; }
  :is(details[open]:not(.fold), .fold details) > summary { display: none; }
}
`;
