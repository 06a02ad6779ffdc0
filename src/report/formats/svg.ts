/** Draws a Vega-Lite spec as SVG text, with no canvas and no script. */
import * as vega from 'vega';
import { expressionInterpreter } from 'vega-interpreter';
import { compile, type TopLevelSpec } from 'vega-lite';
import { textWidth } from '../charts/theme.ts';
import { drawable } from '../text/escape.ts';

interface TextMetrics {
  width(item: { fontSize?: number }, text: unknown): number;
}

/** Vega writes a mark's description as a label for screen readers. A `<title>` serves them too, and is a tooltip. */
const withTooltips = (svg: string): string =>
  svg.replace(
    /<path aria-label="([^"]*)"([^>]*?)\/>/g,
    (_, tip: string, rest: string) => `<path${rest}><title>${tip}</title></path>`,
  );

/** The last digits of a logarithm or a sine may differ between machines, and they only make the file larger. */
const rounded = (svg: string): string =>
  svg.replace(/<[^>]+>/g, (tag) => tag.replace(/-?\d+\.\d{3,}(e-\d+)?/g, (long) => String(+Number(long).toFixed(2))));

export function sizeOf(svg: string): { width: number; height: number } {
  const [, width, height] = / width="([\d.]+)" height="([\d.]+)"/.exec(svg) ?? [];
  return { width: Number(width), height: Number(height) };
}

export async function drawSvg(spec: TopLevelSpec): Promise<string> {
  // Without a canvas Vega guesses widths badly, and with one they would depend on the fonts installed.
  (vega as unknown as { textMetrics: TextMetrics }).textMetrics.width = ({ fontSize }, text) =>
    textWidth(String(text ?? ''), fontSize);
  // Interpreted expressions need no `eval`, which a browser's content security policy may forbid.
  const runtime = vega.parse(compile(spec).spec, undefined, { ast: true });
  const view = new vega.View(runtime, { renderer: 'none', expr: expressionInterpreter });
  try {
    const svg = rounded(withTooltips(drawable(await view.toSVG())));
    return svg.replace(/ (xmlns(:xlink)?|version)="[^"<>]*"(?=[^<>]*>)/g, '');
  } finally {
    view.finalize();
  }
}
