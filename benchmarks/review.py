"""The Review page in Chromium: how long after a key the next question is painted, and the facts that changed.

python -m benchmarks.review [PROJECT]
"""

import argparse
import random
import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.chains import build
from benchmarks.serve import serving

# From the key's own time stamp to the end of the first frame that shows the new question, or whose list of changes
# takes in that answer. Rounds are numbered in a row, and the first list starts at the first answer's.
STOPWATCH = """() => {
  const text = (selector) => document.querySelector(selector)?.textContent;
  const until = (shown, start, times) => requestAnimationFrame(() =>
    shown() ? setTimeout(() => times.push(performance.now() - start)) : until(shown, start, times));
  let [keys, first, covered] = [0, 0, 0];
  new PerformanceObserver((loaded) => loaded.getEntries().forEach(({ name }) => {
    const [, round, since] = name.match(/changes.(\\d+).since=(\\d+)/) ?? [];
    if (round) covered = round - (first ||= since) + 1;
  })).observe({ type: "resource" });
  window.times = { "next question": [], "what changed": [] };
  addEventListener("keydown", ({ timeStamp }) => {
    const [asked, number] = [text(".quiz"), ++keys];
    until(() => text(".question") && text(".quiz") !== asked, timeStamp, times["next question"]);
    until(() => covered >= number, timeStamp, times["what changed"]);
  }, true);
}"""


def review(url, answers, pause):
    rng = random.Random(0)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(url)
        page.locator(".question").wait_for(timeout=300_000)
        page.evaluate(STOPWATCH)
        for _ in range(answers):
            page.keyboard.press(rng.choice("12345"))
            page.wait_for_timeout(1000 * pause)
        while any(len(each) < answers for each in page.evaluate("times").values()):
            page.wait_for_timeout(100)
        return page.evaluate("times")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", nargs="?", help="A copy is reviewed. The default is built from Re-DocRED dev.")
    parser.add_argument("--documents", type=int, default=200)
    parser.add_argument("--answers", type=int, default=50)
    parser.add_argument("--pause", type=float, default=1.0, help="Seconds between answers.")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        if options.project:
            folder = shutil.copytree(options.project, Path(scratch, "copy"))
        else:
            folder = build(Path(scratch), "dev", options.documents, "wiki").path
        with serving(str(folder)) as url:
            for name, times in review(url, options.answers, options.pause).items():
                print(f"{name}: {len(times)} answers, median {median(times):.0f} ms, slowest {max(times):.0f} ms")
