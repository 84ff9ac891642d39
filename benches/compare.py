"""Time the crate and its Python peers in one run, and rewrite the tables of docs/speed.md.

Usage: compare.py [group ...], where a group is a module of benches/speed. Named groups are only printed.
A module of the same name in benches/peers may define `cases()`, which yields
`(benchmark name, peer name, callable)`.
"""

import importlib
import re
import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path

HERE = Path(__file__).parent
UNITS = {"ps": 1e-12, "ns": 1e-9, "µs": 1e-6, "ms": 1e-3, "s": 1.0, "m": 60.0}
ROW = re.compile(r"[├╰]─ (\w+) +([\d.]+) (\w+) +│")


def crate_times(group: str) -> dict[str, float]:
    """The fastest sample of each benchmark, in seconds."""
    command = ["cargo", "bench", "-q", "--all-features", "--bench", "speed", "--", f"^speed::{group}::"]
    output = subprocess.run(command, cwd=HERE, check=True, stdout=subprocess.PIPE, text=True).stdout
    return {name: float(time) * UNITS[unit] for name, time, unit in ROW.findall(output)}


def peer_time(call: Callable[[], object]) -> float:
    """The fastest of five samples, in seconds; of one, if it takes over two seconds."""
    timer = timeit.Timer(call)
    number, first = timer.autorange()
    return min([first, *timer.repeat(4 if first < 2 else 0, number)]) / number


def show(seconds: float) -> str:
    unit = next((u for u in ("s", "ms", "µs") if seconds >= UNITS[u]), "ns")
    return f"{float(f'{seconds / UNITS[unit]:.3g}'):g} {unit}"


def report(group: str) -> Iterator[str]:
    ours = crate_times(group)
    peers: dict[str, list[tuple[str, float]]] = {}
    if (HERE / "peers" / f"{group}.py").exists():
        for name, peer, call in importlib.import_module(f"peers.{group}").cases():
            peers.setdefault(name, []).append((peer, peer_time(call)))
    assert peers.keys() <= ours.keys(), peers.keys() - ours.keys()
    yield f"\n### {group.title()}\n\n| call | time | peer | ratio |\n|---|--:|---|--:|"
    by_threads: dict[str, list[float]] = {}
    for name, time in ours.items():
        if name.endswith("_1e12"):
            continue
        stem, found = name.removesuffix("_1e4"), peers.get(name, [])
        times = " / ".join(show(ours[key]) for key in (name, f"{stem}_1e12") if key in ours)
        others = "; ".join(f"{peer}: {show(other)}" for peer, other in found)
        yield f"| `{stem}` | {times} | {others} | {'; '.join(f'{other / time:.2f}' for _, other in found)} |"
        if threads := re.search(r"_(one_thread|two_threads)$", name):
            by_threads.setdefault(threads[1].replace("_", " "), []).extend(other / time for _, other in found)
    for threads, ratios in by_threads.items():
        yield f"\nOn {threads}: geometric mean {statistics.geometric_mean(ratios):.2f}, least {min(ratios):.2f}."


if __name__ == "__main__":
    groups = sys.argv[1:] or ["sweeps", "pairs", "counts", "patterns", "bounds", "diagrams"]
    tables = "".join(f"{line}\n" for group in groups for line in report(group))
    print(tables)
    if not sys.argv[1:]:
        page = HERE.parent / "docs" / "speed.md"
        page.write_text(page.read_text("utf-8").partition("\n### ")[0] + tables, "utf-8")
