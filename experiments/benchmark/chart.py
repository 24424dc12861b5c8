"""The README's chart: a picture of one figure of a comparison's report."""

import os
import sys
import tempfile
from pathlib import Path

from .minizinc import MODELS
from .runner import ROOT, SETTINGS, WORK, graft, output

ONLY_THE_GAPS = """<style>
body > :not(figure:first-of-type) { display: none }
body { padding: 0 12px } figure { width: 100% } figcaption { min-height: 3.5em }
</style>"""


def schedules(count: int, seed: int) -> Path:
    directory = WORK / f"tardiness-{seed}"
    options = ("--count", count, "--seed", seed)
    output(sys.executable, MODELS / "generate.py", "tardiness", 40, directory, *options)
    return directory


def readme_chart() -> str:
    """Trains the tutorial's policy, unless that was done before."""
    report = WORK / "chart.html"
    picture = (ROOT / "docs" if SETTINGS.write else WORK) / "gap-over-time.png"
    model, policy = MODELS / "tardiness.mzn", WORK / "tardiness.policy"
    if not policy.exists():
        budget = ("--minutes", 1, "--time-limit", 0.5)
        graft("train", model, "--instances", schedules(20, 1), *budget, "-o", policy)
    files = sorted(schedules(12, SETTINGS.seed).iterdir())
    chosen = ("--branchers", "learned,rule,as-written", "--policy", policy)
    graft("compare", model, *files, "--time-limit", 1, "--report", report, *chosen)
    report.write_text(report.read_text().replace("</head>", ONLY_THE_GAPS + "</head>"))
    with tempfile.TemporaryDirectory() as profile:
        flags = ["--headless", "--disable-gpu", "--disable-background-networking"]
        flags += ["--hide-scrollbars", "--window-size=860,440", f"--user-data-dir={profile}"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        output("chromium", *flags, f"--screenshot={picture}", report.as_uri())
    return f"{picture}\n"
