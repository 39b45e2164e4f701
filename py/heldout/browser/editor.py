"""A CodeMirror editor, from the copy inside PyScript. Tab is left alone, to move the focus on."""

from collections.abc import Callable
from typing import Any

from pyscript import js_import
from pyscript.ffi import to_js

from heldout.browser.scope import RUNTIME, Scope

# CodeMirror's own colours, and the variables in page.css that suit both light and dark.
COLOURS = {
    "#708": "var(--code-keyword)",
    "#a11": "var(--code-string)",
    "#e40": "var(--code-string)",
    "#164": "var(--code-number)",
    "#219": "var(--code-keyword)",
    "#940": "var(--ink-soft)",
    "#00f": "var(--code-name)",
}


class Editor:
    def __init__(self, view: Any) -> None:
        self._view, self.writing = view, False

    @property
    def text(self) -> str:
        return self._view.state.doc.toString()

    def write(self, text: str) -> None:
        """Change the text without calling it the student's edit. Undo brings the old text back."""
        if text != self.text:
            self.writing = True
            changes = {"from": 0, "to": self._view.state.doc.length, "insert": text}
            self._view.dispatch(to_js({"changes": changes}))
            self.writing = False


async def open_editor(
    host: Any, text: str, scope: Scope, edited: Callable[[str], None], run: Callable[[], None]
) -> Editor:
    (pyscript,) = await js_import(RUNTIME + "pyscript/core.js")
    names = ("core", "view", "language", "python")
    loading = [getattr(pyscript.codemirror, name) for name in names]
    core, view, language, python = [await module for module in loading]

    def on_update(update: Any) -> None:
        if update.docChanged and not editor.writing:
            edited(editor.text)

    def on_keys(_: object) -> bool:
        run()
        return True

    keys = [{"key": key, "run": scope.proxy(on_keys)} for key in ("Shift-Enter", "Mod-Enter")]
    styles = [
        {"tag": spec.tag, "color": COLOURS.get(getattr(spec, "color", ""), "inherit")}
        for spec in language.defaultHighlightStyle.specs
    ]
    extensions = [
        view.keymap.of(to_js(keys)),
        core.basicSetup,
        python.python(),
        language.indentUnit.of("    "),
        language.syntaxHighlighting(language.HighlightStyle.define(to_js(styles))),
        core.EditorView.contentAttributes.of(
            to_js({"aria-label": host.dataset.label, "tabindex": "0"})
        ),
        core.EditorView.updateListener.of(scope.proxy(on_update)),
    ]
    made = core.EditorView.new(to_js({"doc": text, "extensions": extensions}))
    scope.callback(made.destroy)
    editor = Editor(made)
    focused = host.matches(":focus-within")
    host.replaceChildren(made.dom)
    if focused:
        made.focus()
    return editor
