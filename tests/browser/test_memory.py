"""Memory holds still, however long a reader plays."""

import pytest

from driving import live, open_figure

SLIDE = """async ([name, moves]) => {
  const slider = document.querySelector(`[name=${name}]`);
  for (let move = 0; move < moves; move++) {
    slider.value = +slider.min + ((move * 7) % (slider.max - slider.min + 1));
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    if (move % 100 === 99) await new Promise(requestAnimationFrame);
  }
}"""
PYTHON = """async () => {
  const { started } = await import(document.documentElement.dataset.runtime + "interpreter.js");
  const python = await started;
  const objects = python.runPython("import gc, sys; gc.collect(); len(gc.get_objects())");
  return [python._module.HEAPU8.length, objects];
}"""


def memory(page):
    devtools = page.context.new_cdp_session(page)
    devtools.send("HeapProfiler.collectGarbage")
    heap, objects = page.evaluate(PYTHON)
    devtools.send("HeapProfiler.collectGarbage")
    return {
        "bytes": heap + devtools.send("Runtime.getHeapUsage")["usedSize"],
        "Python objects": objects,
        "DOM nodes": devtools.send("Memory.getDOMCounters")["nodes"],
    }


def test_ten_thousand_moves(page):
    open_figure(page, "knn-vs-line")
    page.evaluate(SLIDE, ["k", 100])
    early = memory(page)
    page.evaluate(SLIDE, ["k", 9_900])
    late = memory(page)
    print(early, late)
    assert late == pytest.approx(early, rel=0.1)


def test_many_moves_between_lessons(page):
    def go_to_and_fro(times):
        for _ in range(times):
            for lesson in ("scaling", "density"):
                page.evaluate(
                    "to => navigation.navigate(to).finished.then(() => 0)", f"{lesson}.html"
                )
                live(page, lesson)

    page.goto("lessons/density.html")
    live(page, "density")
    go_to_and_fro(2)
    early = memory(page)
    go_to_and_fro(10)
    assert memory(page) == pytest.approx(early, rel=0.1)
