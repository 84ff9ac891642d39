"""Write bounds.csv, thresholds.csv and closed_forms.csv. The bounds are summed term by term.

Overlap laws are exact, and each term gets its own continuously optimised order. Nothing here
calls the crate. It takes a few minutes.
"""

import csv
import itertools
import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path

import mpmath as mp
import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special, stats

Array = NDArray[np.float64]
mp.mp.dps = 70


def ln_binomials(n: int, last: int) -> Array:
    """ln C(n, d) for d = 0 … last, in extended precision."""
    steps = np.array([math.log((n - d) / (d + 1)) if d < n else -np.inf for d in range(last)], np.longdouble)
    return np.concatenate([[0], np.cumsum(steps)])


def ln_rewirings(last: int, ways: int) -> Array:
    """ln a(d), where a(d) = ways·(d − 1)(a(d − 1) + a(d − 2)): derangements if `ways` is 1."""
    counts = [mp.mpf(1), mp.mpf(0)]
    for d in range(2, last + 1):
        counts.append(ways * (d - 1) * (counts[-1] + counts[-2]))
    return np.array([float(mp.log(count)) for count in counts])


@dataclass
class Law:
    """The overlaps that occur, falling from m, each with ln K, ln I, ln π and ln of the noise edge sets added."""

    host: int
    shared: NDArray[np.int64]
    members: Array
    sets: Array

    def __post_init__(self) -> None:
        occurs = np.isfinite(self.members)
        self.shared, self.members = self.shared[occurs], self.members[occurs].astype(float)
        self.sets = np.minimum(self.sets[occurs].astype(float), self.members)
        self.edges = int(self.shared[0])
        noise = self.host - self.edges
        self.added = np.minimum(self.members, [float(ln_choose(noise, self.edges - int(s))) for s in self.shared])
        self.chance = self.members - special.logsumexp(self.members)


@cache
def law_of(name: str, n: int, size: int) -> Law:
    host = n * n if name == "bipartite" else math.comb(n, 2)
    if name == "cliques":
        sets = ln_binomials(size, size)
        members = sets + ln_binomials(n - size, size)
        members[-2], sets[-2] = np.logaddexp(members[-2], members[-1]), 0
        kept = np.arange(size, 0, -1)
        return Law(host, kept * (kept - 1) // 2, members[:-1], sets[:-1])
    m = {"matchings": n // 2, "bipartite": n, "uniform": size}[name]
    added = ln_binomials(host - m, m) if name == "uniform" else ln_rewirings(m, 2 if name == "matchings" else 1)
    sets = ln_binomials(m, m)
    return Law(host, np.arange(m, -1, -1), sets + added, sets)


# Each family's parameter at its hard and at its easy end.
RANGES = {
    "gaussian": (1e-4, 40.0),
    "short": (1.0001, 1e60),
    "long": (0.9999, 1e-12),
    "certain": (0.999999, 1e-100),
    "likely": (0.8499, 1e-100),
    "poisson": (0.5001, 300.0),
}


@dataclass
class Pair:
    """N(x, 1) on N(0, 1); Exp(x) on Exp(1), short or long; Bern(1 or 0.85) on Bern(x); Poisson(x) on Poisson(½)."""

    name: str
    x: float

    def ln_moment(self, s: Array) -> Array:
        """ln E_P[Λ^s] = s·D_(1+s)."""
        x = self.x
        match self.name:
            case "gaussian":
                return s * (1 + s) * x * x / 2
            case "short" | "long":
                rise = s * (1 - 1 / x)
                return np.where(rise > -1, s * math.log(x) - np.log1p(rise), np.inf)
            case "certain":
                return -s * math.log(x)
            case "likely":
                return np.logaddexp(*(math.log(p) + s * math.log(p / q) for p, q in ((0.85, x), (0.15, 1 - x))))
        return x * np.expm1(s * math.log(2 * x)) - s * (x - 0.5)

    def kl(self) -> float:
        x = self.x
        match self.name:
            case "gaussian":
                return x * x / 2
            case "short" | "long":
                return math.log(x) + 1 / x - 1
            case "certain":
                return -math.log(x)
            case "likely":
                return 0.85 * math.log(0.85 / x) + 0.15 * math.log(0.15 / (1 - x))
        return x * math.log(2 * x) - x + 0.5

    def error_curve(self) -> Callable[[float], float]:
        """The best test's miss probability at a false-alarm rate."""
        x = self.x
        match self.name:
            case "gaussian":
                return lambda rate: special.ndtr(-special.ndtri(rate) - x)
            case "short":
                return lambda rate: math.exp(x * np.log1p(-rate))
            case "long":
                return lambda rate: -math.expm1(x * math.log(rate))
            case "poisson":
                cuts = np.arange(160, -2, -1)
                rates, misses = stats.poisson.sf(cuts, 0.5), stats.poisson.cdf(cuts, x)
            case _:
                rates, misses = [0, x, 1], [1, 0.15 if self.name == "likely" else 0, 0]
        return lambda rate: float(np.interp(rate, rates, misses))


def lowest(f: Callable[[Array], Array], low: float, high: float) -> Array:
    """The least value, term by term, of functions with one dip. Ties go left, away from any pole."""
    best = np.minimum(f(np.array([low])), f(np.array([high])))
    start, width, golden = np.full(best.shape, low), high - low, (math.sqrt(5) - 1) / 2
    left, right = f(start + golden**2 * width), f(start + golden * width)
    for _ in range(44):
        moves, width = right < left, golden * width
        start = np.where(moves, start + golden * width, start)
        fresh = f(start + np.where(moves, golden, golden**2) * width)
        left, right = np.where(moves, right, fresh), np.where(moves, fresh, left)
    return np.fmin(best, np.minimum(left, right))


def gallager(law: Law, pair: Pair, found: int) -> float:
    far = law.shared < found
    sets, members, missed = law.sets[far], law.members[far], law.edges - law.shared[far]

    def term(rho: Array) -> Array:
        return (1 - rho) * sets + rho * members + missed * (1 + rho) * pair.ln_moment(-rho / (1 + rho))

    return special.logsumexp(lowest(term, 0.0, 1.0))


def chernoff(law: Law, pair: Pair, found: int) -> float:
    """Equation 51. Its two tails share a tilt s, and their sum is least where they stand as 1 − s to s."""
    far = law.shared < found
    sets, added, missed = law.sets[far], law.added[far], law.edges - law.shared[far]

    def term(s: Array) -> Array:
        tails = (1 - s) * sets + s * added + missed * pair.ln_moment(-s)
        return tails + special.entr(s) + special.entr(1 - s)

    # The entropy can add a dip at either end.
    parts = [lowest(term, low, high) for low, high in itertools.pairwise(np.linspace(0, 1, 5))]
    return special.logsumexp(np.min(parts, axis=0))


@cache
def ln_choose(n: int, k: int) -> mp.mpf:
    return mp.loggamma(n + 1) - mp.loggamma(k + 1) - mp.loggamma(n - k + 1)


def ln_binomial_at_least(n: int, p: float, k: int) -> float:
    """Sums the terms from k up, or those below k if they are the fewer, until they vanish."""
    if p <= 0 or p >= 1:
        return -1e300 if p <= 0 else 0.0
    reach, odds = 60 + 10 * math.isqrt(k), p / (1 - p)
    first = ln_choose(n, k) + k * mp.log(p) + (n - k) * mp.log1p(-p)
    if k > n * p:
        j = np.arange(min(reach, n - k), dtype=float)
        return float(first) + math.log1p(np.cumprod((float(n - k) - j) / (k + 1 + j) * odds).sum())
    j = np.arange(min(reach, k), dtype=float)
    return math.log1p(-math.exp(first) * np.cumprod((k - j) / (float(n - k + 1) + j) / odds).sum())


def top_m(m: int, host: int, pair: Pair, found: int) -> float:
    """The least sum of the two tails, which lies near the test that makes them equal."""
    miss, too_many = pair.error_curve(), m - found + 1
    if too_many > min(m, host - m):
        return -math.inf

    def tails(ln_rate: float) -> tuple[float, float]:
        rate = math.exp(ln_rate)
        return ln_binomial_at_least(m, miss(rate), too_many), ln_binomial_at_least(host - m, rate, too_many)

    def total(ln_rate: float) -> float:
        return np.logaddexp(*tails(ln_rate))

    def crossing(f: Callable[[float], float]) -> float:
        return (
            -690.0 if f(-690.0) <= 0 else 0.0 if f(0.0) >= 0 else optimize.brentq(f, -690, 0, maxiter=500, xtol=1e-14)
        )

    middle = crossing(lambda at: np.subtract(*tails(at)))
    level = min(total(middle), total(min(middle + 1e-12, 0.0)))
    ceiling = min(level, -1e-4)
    low, high = crossing(lambda at: tails(at)[0] - ceiling), crossing(lambda at: ceiling - tails(at)[1])
    if level > -3 and low < high:
        # A sum near 1 may have several dips.
        grid = np.linspace(low, high, 80)
        best = int(np.argmin([total(at) for at in grid]))
        low, high = grid[max(best - 1, 0)], grid[min(best + 1, 79)]
    return min(level, lowest(lambda share: np.array([total(low + (high - low) * share[0])]), 0.0, 1.0)[0])


def sibson(law: Law, pair: Pair, found: int) -> float:
    tail = special.logsumexp(law.chance[law.shared >= found])
    return lowest(lambda t: (np.exp(t) * tail + law.edges * pair.ln_moment(np.exp(t))) / (1 + np.exp(t)), -25.0, 30.0)[
        0
    ]


def fano(law: Law, pair: Pair, found: int) -> float:
    tail = special.logsumexp(law.chance[law.shared >= found])
    return math.log((law.edges * pair.kl() + math.log(2)) / -tail) if tail < 0 else 0.0


def fractional_moment(law: Law, pair: Pair) -> Array:
    """ln R(δ), where δm is each overlap but the first."""

    def term(s: Array) -> Array:
        return ((1 - s) * law.sets + s * law.chance + law.shared * pair.ln_moment(s)) / (1 + s)

    return np.logaddexp.accumulate(lowest(term, 0.0, 1.0)[:-1])


def second_moment(law: Law, pair: Pair) -> Array:
    """The same, by Lemma 13."""
    terms = law.chance + law.shared * pair.ln_moment(np.array([1.0]))
    return math.log(2) + np.logaddexp.accumulate(terms[:-1]) / 2


def success(law: Law, ln_chances: Array, found: int) -> float:
    delta, square = law.shared[1:] / law.edges, (found / law.edges) ** 2
    return np.min((ln_chances + np.log((1 - delta) / (square - delta)))[delta < square], initial=0.0) / 2


def mmse(law: Law, ln_chances: Array) -> float:
    return np.max(1 - law.shared[1:] / law.edges - np.exp(ln_chances), initial=0.0)


def failure_bounds(name: str, law: Law, pair: Pair, found: int) -> Iterator[tuple[str, float]]:
    yield "Gallager", gallager(law, pair, found)
    if name == "uniform":
        yield "TopM", top_m(law.edges, law.host, pair, found)
    yield "Chernoff", chernoff(law, pair, found)


def success_bounds(law: Law, pair: Pair, found: int) -> Iterator[tuple[str, float]]:
    yield "Sibson", sibson(law, pair, found)
    yield "Fano", fano(law, pair, found)
    yield "FractionalMoment", success(law, fractional_moment(law, pair), found)
    yield "SecondMoment", success(law, second_moment(law, pair), found)


def solve(family: str, excess: Callable[[Pair], float]) -> Pair | str:
    """Where `excess` turns from positive to negative, going from hard to easy."""
    hard, easy = map(math.log, RANGES[family])

    @cache
    def at(ln_x: float) -> float:
        return excess(Pair(family, math.exp(ln_x)))

    if at(hard) <= 0 or at(easy) > 0:
        return "Everywhere" if at(hard) <= 0 else "Nowhere"
    return Pair(family, math.exp(optimize.brentq(at, hard, easy, rtol=1e-6, xtol=1e-12)))


COLLECTIONS = [
    *(("matchings", n, 0) for n in (4, 10, 60, 1000, 20_000, 100_000)),
    *(("bipartite", n, 0) for n in (2, 7, 100, 10_000)),
    *(("cliques", *size) for size in ((6, 3), (12, 8), (1000, 15), (10**6, 150), (10**12, 20), (10**18, 10_000))),
    *(("uniform", *size) for size in ((4, 1), (6, 9), (30, 20), (1000, 500), (300, 10_000), (10**9, 10_000))),
]
FRACTIONS = ["0.1", "0.3", "0.5", "0.75", "0.95", "0.99", "1"]


def cases(seed: int) -> Iterator[tuple[tuple[str, int, int], Law, str, str, int]]:
    """Every collection with every family, each at a fraction drawn at random."""
    draw = random.Random(seed)
    for collection, family in itertools.product(COLLECTIONS, RANGES):
        law, fraction = law_of(*collection), draw.choice(FRACTIONS)
        yield collection, law, family, fraction, math.ceil(Fraction(fraction) * law.edges)


def at_strength(family: str, kl: float) -> Pair:
    pair = solve(family, lambda pair: kl - pair.kl())
    if isinstance(pair, str):
        return Pair(family, RANGES[family][pair == "Nowhere"])
    return Pair(family, float(f"{pair.x:.7g}"))


def bound_rows() -> Iterator[list[object]]:
    draw = random.Random(1)
    for collection, law, family, fraction, found in cases(2):
        level = -law.chance[0] / law.edges
        weak = at_strength(family, level * found / law.edges * draw.uniform(0.05, 1))
        strong = at_strength(family, (level + 2 / math.sqrt(law.edges)) * draw.uniform(1.2, 6))
        failures = {
            "Gallager": gallager(law, strong, found),
            "Chernoff": chernoff(law, strong, found),
            "TopM": top_m(law.edges, law.host, strong, found),
        }
        for pair, bounds in (strong, failures.items()), (weak, success_bounds(law, weak, found)):
            for inequality, value in bounds:
                yield [*collection, family, pair.x, fraction, inequality, f"{min(value, 0.0):.12g}"]
        for inequality, chances in ("FractionalMomentMmse", fractional_moment), ("SecondMomentMmse", second_moment):
            yield [*collection, family, weak.x, 0, inequality, f"{-mmse(law, chances(law, weak)):.12g}"]
    # Binomial tails with up to 1e37 trials, a few deviations and far beyond their mean.
    for n, m in itertools.product((10**6, 10**10, 4 * 10**18), (1, 30, 10**4, 10**8)):
        for deviations in 2, 8, 60:
            host, too_many = math.comb(n, 2), m - math.ceil(m / 2) + 1
            pair = Pair("certain", float(f"{too_many / (host - m) * math.exp(-deviations / too_many**0.5):.9g}"))
            yield ["uniform", n, m, pair.name, pair.x, 0.5, "TopM", f"{top_m(m, host, pair, m + 1 - too_many):.12g}"]


def thresholds(name: str, law: Law, family: str, found: int, confidence: float) -> list[str]:
    """D at the necessary and at the sufficient signal."""

    def margin(bounds: Iterator[tuple[str, float]], probability: float) -> float:
        return math.asinh(max(min(value for _, value in bounds), -1e300) - math.log(probability))

    necessary = solve(family, lambda pair: -margin(success_bounds(law, pair, found), confidence))
    sufficient = solve(family, lambda pair: margin(failure_bounds(name, law, pair, found), 1 - confidence))
    return [at if isinstance(at, str) else f"{at.kl():.7g}" for at in (necessary, sufficient)]


def threshold_rows() -> Iterator[list[object]]:
    draw = random.Random(3)
    # The example in the documentation of `solve::required` comes first.
    example = ("matchings", 10_000, 0), law_of("matchings", 10_000, 0), "gaussian", "0.95", 4750
    for case in example, *cases(4):
        collection, law, family, fraction, found = case
        confidence = 0.99 if case is example else draw.choice([0.05, 0.5, 0.9, 0.99, 0.999999])
        found_at = thresholds(collection[0], law, family, found, confidence)
        yield [*collection, family, *RANGES[family], fraction, confidence, *found_at]


def closed_form_rows() -> Iterator[list[object]]:
    """The shift, Bern(1) noise and two rate ratios at which D = L."""
    for level in 1e-30, 1e-16, 1e-9, 4.9e-7, 5.1e-7, 1e-4, 0.01, 0.72, 3.0, 12.8, 43.0, 88.0:
        ratios = [-1 / mp.lambertw(-mp.exp(-1 - mp.mpf(level)), branch).real for branch in (0, -1)]
        yield [level, *map(float, [mp.sqrt(2 * mp.mpf(level)), mp.exp(-level), *ratios])]


def write(name: str, header: str, rows: Iterator[list[object]]) -> None:
    with Path(__file__).with_name(name).open("w") as file:
        csv.writer(file, lineterminator="\n").writerows(itertools.chain([header.split()], rows))


if __name__ == "__main__":
    np.seterr(all="ignore")
    write("closed_forms.csv", "level shift noise short long", closed_form_rows())
    write("bounds.csv", "collection n size family parameter fraction inequality value", bound_rows())
    write(
        "thresholds.csv",
        "collection n size family hard easy fraction confidence necessary sufficient",
        threshold_rows(),
    )
