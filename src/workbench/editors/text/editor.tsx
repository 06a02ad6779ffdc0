/** The rule file in CodeMirror. */

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { forEachDiagnostic, lintGutter, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { Annotation, EditorState, type Extension } from '@codemirror/state';
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../../base/problems.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { Prose } from '../../views/parts.tsx';
import { completionsAfter } from './completions.ts';
import { highlighting } from './highlight.ts';
import { layout } from './layout.ts';
import { diagnosticsOf, splicesBetween } from './text-edits.ts';
import { theme } from './theme.ts';

interface Props {
  name: string;
  text: string;
  onChange: (text: string) => void;
  /** Errors. The warnings are the ruleset's own. */
  problems: Problem[];
  ruleset?: Ruleset;
  /** Moves the cursor to a problem, whenever this is a new object. */
  reveal?: { line: number; column: number };
}

const fromOutside = Annotation.define<true>();

function complete({ state, pos, explicit }: CompletionContext, ruleset?: Ruleset): CompletionResult | null {
  const found = completionsAfter(state.sliceDoc(0, pos), ruleset);
  if (!found || (found.typed === 0 && !found.eager && !explicit)) return null;
  // Enter after a finished word must start a new line.
  const typed = state.sliceDoc(pos - found.typed, pos).toLowerCase();
  if (!explicit && found.options.some(({ label, apply }) => !apply && label.toLowerCase() === typed)) return null;
  const options = explicit ? found.options : found.options.filter(({ label }) => label.toLowerCase().includes(typed));
  return { from: pos - found.typed, options };
}

/** Tab takes a completion if one is on offer, and otherwise leaves the editor. */
const extensionsFor = (latest: { current: Props }): Extension => [
  lintGutter(),
  lineNumbers(),
  highlightSpecialChars(),
  highlightActiveLine(),
  bracketMatching(),
  layout,
  highlighting,
  theme,
  autocompletion({ icons: false, override: [(context) => complete(context, latest.current.ruleset)] }),
  keymap.of([{ key: 'Tab', run: acceptCompletion }, ...defaultKeymap, ...lintKeymap]),
  EditorView.contentAttributes.of({ 'aria-label': `Rule file ${latest.current.name}`, tabindex: '0' }),
];

/** The page lists the errors. A warning is told here, since neither a keyboard nor a finger can hover. */
function warningAtCursor(state: EditorState): string | undefined {
  const line = state.doc.lineAt(state.selection.main.head);
  let found: string | undefined;
  forEachDiagnostic(state, ({ message, severity }, from) => {
    if (severity === 'warning' && from >= line.from && from <= line.to) found ??= message;
  });
  return found;
}

const KEYS = `\`Ctrl-Space\` suggests · \`F8\` next problem · \`${/Mac/.test(navigator.userAgent) ? 'Cmd' : 'Ctrl'}-]\` indents`;

export function RuleEditor(props: Props): JSX.Element {
  const { name, text, problems, ruleset, reveal } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const latest = useRef(props);
  latest.current = props;
  const [warning, setWarning] = useState<string>();

  useLayoutEffect(() => {
    // Only in a shadow root does CodeMirror do without a <style>, which a strict policy forbids.
    const element = host.current as HTMLDivElement;
    const root = element.shadowRoot ?? element.attachShadow({ mode: 'open' });
    const listener = EditorView.updateListener.of(({ state, docChanged, transactions }) => {
      setWarning(warningAtCursor(state));
      if (docChanged && !transactions.some((each) => each.annotation(fromOutside)))
        latest.current.onChange(state.doc.toString());
    });
    const state = EditorState.create({ doc: latest.current.text, extensions: [extensionsFor(latest), listener] });
    const made = new EditorView({ state, root, parent: root });
    view.current = made;
    return () => made.destroy();
  }, [name]);

  useLayoutEffect(() => {
    const editor = view.current as EditorView;
    const changes = splicesBetween(editor.state.doc.toString(), text.replace(/\r\n?/g, '\n'));
    if (changes.length === 0) return;
    // While the user is in the editor, it is their own undo, which they will want to see.
    const selection = editor.hasFocus ? { anchor: changes[0].from + changes[0].insert.length } : undefined;
    editor.dispatch({ changes, selection, scrollIntoView: editor.hasFocus, annotations: fromOutside.of(true) });
  }, [name, text]);

  useLayoutEffect(() => {
    const { state, dispatch } = view.current as EditorView;
    const warnings = ruleset?.warnings ?? [];
    const marks = [
      ...diagnosticsOf(state.doc, name, problems, 'error'),
      ...diagnosticsOf(state.doc, name, warnings, 'warning'),
    ];
    dispatch(setDiagnostics(state, marks));
  }, [name, problems, ruleset]);

  useLayoutEffect(() => {
    const editor = view.current as EditorView;
    if (!reveal || reveal.line > editor.state.doc.lines) return;
    const { from, to } = editor.state.doc.line(reveal.line);
    const anchor = Math.min(to, from + reveal.column - 1);
    editor.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    editor.focus();
  }, [reveal]);

  return (
    <div class="ed-rules">
      <div class="ed-code" ref={host} />
      <p class={warning ? 'ed-note warning' : 'ed-note keys'} aria-live="polite">
        <Prose text={warning ?? KEYS} />
      </p>
    </div>
  );
}
