"""Write weights.txt: values for the weight pairs, from their definitions, by mpmath.

Usage: weights.py [pairs per family and region] > weights.txt
A row is: region, family, parameters, quantity, argument, value, condition number in the argument.
"""

import math
import random
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import mpmath as mp
from mpmath import inf, mpf

# A pair within 1e-16, of masses 1e-300, at order 1e-300, cancels about 650 digits.
mp.mp.dps = 1100
rng = random.Random(1)


@dataclass
class Pair:
    family: str
    parameters: list[float]

    def halves(self) -> tuple[list[mpf], list[mpf]]:
        values = [mpf(x) for x in self.parameters]
        return values[: len(values) // 2], values[len(values) // 2 :]

    def masses(self) -> list[tuple[mpf, mpf]] | None:
        """The outcomes (p, q) of a finite family. A Poisson pair with a zero mean acts as one."""
        planted, noise = self.halves()
        if self.family == "poisson" and 0 in self.parameters:
            return [(mp.exp(-planted[0]), mp.exp(-noise[0])), (-mp.expm1(-planted[0]), -mp.expm1(-noise[0]))]
        if self.family == "bernoulli":
            return [(planted[0], noise[0]), (1 - planted[0], 1 - noise[0])]
        if self.family == "categorical":
            return [(p / sum(planted), q / sum(noise)) for p, q in zip(planted, noise, strict=True)]
        return None

    def ln_moment(self, alpha: mpf) -> mpf:
        """ln of the integral of p^alpha q^(1 - alpha) where both are positive."""
        if masses := self.masses():
            return mp.log(sum(p**alpha * q ** (1 - alpha) for p, q in masses if p and q))
        (a, *sd), (b, *noise_sd) = self.halves()
        if self.family == "poisson":
            return a**alpha * b ** (1 - alpha) - alpha * a - (1 - alpha) * b
        if self.family == "exponential":
            rate = alpha * a + (1 - alpha) * b
            return alpha * mp.log(a) + (1 - alpha) * mp.log(b) - mp.log(rate) if rate > 0 else inf
        mixed = alpha * noise_sd[0] ** 2 + (1 - alpha) * sd[0] ** 2
        if mixed <= 0:
            return inf
        scales = (1 - alpha) * mp.log(sd[0]) + alpha * mp.log(noise_sd[0]) - mp.log(mixed) / 2
        return scales + alpha * (alpha - 1) * (a - b) ** 2 / (2 * mixed)

    def planted_log_mgf(self, power: mpf) -> mpf:
        singular = any(p and not q for p, q in self.masses() or [])
        return inf if singular and power > 0 else self.ln_moment(1 + power) if power else mpf(0)

    def noise_log_mgf(self, power: mpf) -> mpf:
        singular = any(q and not p for p, q in self.masses() or [])
        return inf if singular and power < 0 else self.ln_moment(power) if power else mpf(0)

    def renyi(self, order: mpf) -> mpf:
        if order == inf:
            return self.largest_llr()
        order = order + mpf("1e-340") if order == 1 else order
        return (self.planted_log_mgf(order - 1) if order > 1 else self.ln_moment(order)) / (order - 1)

    def largest_llr(self) -> mpf:
        if masses := self.masses():
            return max(mp.log(p / q) if q else inf for p, q in masses if p)
        (a, *sd), (b, *noise_sd) = self.halves()
        if self.family == "poisson":
            return b - a if a <= b else inf
        if self.family == "exponential":
            return mp.log(a / b) if a >= b else inf
        if sd[0] >= noise_sd[0]:
            return mpf(0) if (a, sd) == (b, noise_sd) else inf
        return mp.log(noise_sd[0] / sd[0]) + (a - b) ** 2 / (2 * (noise_sd[0] ** 2 - sd[0] ** 2))

    def variance(self) -> mpf:
        """The second derivative of the log-MGF at 0."""
        step = mpf("1e-340")
        above, below = self.planted_log_mgf(step), self.planted_log_mgf(-step)
        return inf if inf in (above, below) else (above + below) / step**2

    def chi_squared(self) -> mpf:
        return mp.expm1(min(self.renyi(mpf(2)), 1000))

    def miss(self, rate: mpf) -> mpf:
        """Neyman and Pearson's test: pass the weights of largest likelihood ratio first."""
        (a, *sd), (b, *noise_sd) = self.halves()
        if self.family == "exponential":
            return (1 - rate) ** (a / b) if a >= b else 1 - rate ** (a / b)
        if self.family == "gaussian":
            return gaussian_miss(abs(a - b) / noise_sd[0], sd[0] / noise_sd[0], rate)
        masses = self.masses()
        if not masses:
            counts = range(int(3 * max(a, b)) + 300)
            masses = [tuple(mp.exp(k * mp.log(mean) - mean - mp.loggamma(k + 1)) for mean in (a, b)) for k in counts]
        missed = mpf(0)
        for p, q in sorted(masses, key=lambda mass: -mass[0] / mass[1] if mass[1] else -inf):
            share = min(1, rate / q) if q else 1
            missed, rate = missed + (1 - share) * p, max(0, rate - q)
        return missed


def bisect(rising: Callable[[mpf], mpf], low: float, high: float) -> mpf:
    low, high = mpf(low), mpf(high)
    for _ in range(90):
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < 0 else (low, middle)
    return low


def gaussian_miss(shift: mpf, sd: mpf, rate: mpf) -> mpf:
    if sd == 1:
        return mp.ncdf(bisect(lambda z: rate - mp.ncdf(-z), -40, 40) - shift)
    vertex = shift / (1 - sd**2)

    def inside(ln_radius: mpf, mean: mpf, sd: mpf) -> mpf:
        return mp.ncdf(vertex + mp.exp(ln_radius), mean, sd) - mp.ncdf(vertex - mp.exp(ln_radius), mean, sd)

    ln_radius = bisect(lambda r: inside(r, 0, 1) - (rate if sd < 1 else 1 - rate), -100, 20)
    return 1 - inside(ln_radius, shift, sd) if sd < 1 else inside(ln_radius, shift, sd)


def decades(low: float, high: float) -> float:
    return 10 ** rng.uniform(low, high)


def near(x: float) -> float:
    return x * (1 + rng.choice([-1, 1]) * decades(-16, -1))


def pairs() -> Iterator[tuple[str, Pair]]:
    """One random pair of each family, in each region."""
    u = rng.random
    tiny, wide, share = decades(-300, -1), decades(-300, 299), u()
    weights = [u() for _ in range(4)]
    spiky = [decades(-150, 0) for _ in range(3)]
    scale = decades(-100, 100)
    regions = {
        "ordinary": {
            "bernoulli": [u(), u()],
            "poisson": [decades(-2, 2.3), decades(-2, 2.3)],
            "exponential": [decades(-2, 2), decades(-2, 2)],
            "gaussian": [6 * u(), rng.choice([1, 2 * u() + 0.2]), -u(), 1],
            "categorical": [u() for _ in range(10)],
        },
        "moderately-close": {
            "bernoulli": [share, min(1, max(0, 1 - (1 - share) * 2 ** rng.uniform(-1.5, 1.5)))],
            "poisson": [scale, scale * 2 ** rng.uniform(-1.5, 1.5)],
            "exponential": [scale, scale * 2 ** rng.uniform(-1.5, 1.5)],
            "gaussian": [0, scale, rng.choice([0, scale * u()]), scale * 2 ** rng.uniform(-1, 1)],
            "categorical": weights + [w * 2 ** rng.uniform(-1, 1) for w in weights],
        },
        "close": {
            "bernoulli": rng.choice([[share, min(1, near(share))], [tiny, near(tiny)]]),
            "poisson": [wide, near(wide)],
            "exponential": [wide, near(wide)],
            "gaussian": [share, scale, rng.choice([share, near(share)]), near(scale)],
            "categorical": weights + [rng.choice([w, near(w)]) * scale for w in weights],
        },
        "extreme": {
            "bernoulli": [rng.choice([decades(-300, 0), 1 - decades(-16, 0)]) for _ in range(2)],
            "poisson": [wide, decades(-300, 300)],
            "exponential": [wide, decades(-300, 300)],
            "gaussian": [decades(-50, 50), decades(-70, 70), -decades(-50, 50), decades(-70, 70)],
            "categorical": [0.3, 0.7, *spiky, 0.3, 0.7] + [rng.choice([near(w), w * w]) for w in spiky],
        },
        "zeros": {
            "bernoulli": rng.sample([rng.choice([0, 1]), rng.choice([0, 1, share, tiny])], 2),
            "poisson": rng.sample([0, rng.choice([0, tiny, 50 * share])], 2),
            "categorical": [*weights[:2], rng.choice([0, tiny, u()]), 0, near(weights[0]), weights[1]]
            + [rng.choice([0, tiny, u()]) for _ in range(2)],
        },
    }
    for region, families in regions.items():
        for family, parameters in families.items():
            yield region, Pair(family, [float(x) for x in parameters])


def orders() -> list[float]:
    fixed = rng.choice([0.0, 0.5, 2.0, math.inf])
    return [1.0, fixed, rng.random(), near(1), decades(-300, -1), 1 + decades(-1, 2), decades(0, rng.choice([18, 300]))]


def row(quantity: str, function: Callable[[mpf], mpf], argument: float) -> tuple[str, float, mpf, mpf]:
    value = function(mpf(argument))
    condition = mpf(0)
    if mp.isfinite(value) and abs(value) > 1e-320 and 0 < abs(argument) < math.inf:
        condition = abs(function(mpf(argument) * (1 - mpf("1e-25"))) / value - 1) * mpf("1e25")
    return quantity, argument, value, condition


def legendre_rows(pair: Pair) -> Iterator[tuple[str, float, mpf, mpf]]:
    """At the threshold where a random power is best, which is the slope of the log-MGF there."""
    for quantity, log_mgf in (("planted_legendre", pair.planted_log_mgf), ("noise_legendre", pair.noise_log_mgf)):
        power = mpf(rng.uniform(-3, 3))
        if mp.isfinite(log_mgf(power)) and abs(threshold := float(mp.diff(log_mgf, power))) < 1e10:
            value = power * threshold - log_mgf(power)
            # Rounding the threshold moves the best power, but the value only in second order.
            if mp.diff(log_mgf, power, 2) > 1e-12 * threshold**2:
                yield quantity, threshold, value, abs(power * threshold / value)


def rows(region: str, pair: Pair) -> Iterator[tuple[str, float, mpf, mpf]]:
    for order in orders():
        yield row("renyi", pair.renyi, order)
    yield "chi_squared", 0.0, pair.chi_squared(), mpf(0)
    yield "variance", 0.0, pair.variance(), mpf(0)
    for quantity, log_mgf in (("planted_log_mgf", pair.planted_log_mgf), ("noise_log_mgf", pair.noise_log_mgf)):
        yield row(quantity, log_mgf, rng.choice([-1, 1]) * decades(rng.choice([-20, -1]), 1))
    if region in ("ordinary", "zeros"):
        with mp.workdps(400 if pair.family != "gaussian" else 120):
            miss = row("miss", pair.miss, rng.choice([rng.random(), decades(-30, 0)]))
        # The crate may flush a miss probability below 1e-300; the Gaussian formula here cancels below 1e-80.
        yield from [] if 0 < miss[2] < 1e-300 or (pair.family == "gaussian" and miss[2] < 1e-80) else [miss]
    if region == "ordinary":
        with mp.workdps(60):
            yield from list(legendre_rows(pair))


def large_poisson_rows() -> Iterator[tuple[str, tuple[str, float, mpf, mpf]]]:
    """Corners of the error curve at large means, where a tail is an integral of the mass function."""

    def at_least(count: int, mean: float) -> mpf:
        cuts = [mean - step * math.sqrt(mean) for step in (60, 8, 4, 2, 1, 0.5, 0.25, 0.1, 0)]
        return mp.quad(lambda x: mp.exp((count - 1) * mp.log(x) - x - mp.loggamma(count)), cuts)

    for noise in (9e5, 1.1e6, 3e8, 1e12, 9e14):
        for score, shift in ((0.3, 1.0), (5.0, 7.0), (-2.0, 3.0)):
            count, planted = int(noise + score * math.sqrt(noise)), noise + shift * math.sqrt(noise)
            with mp.workdps(60):
                values = "miss", float(at_least(count, noise)), 1 - at_least(count, planted), mpf(0)
            yield f"{planted!r},{noise!r}", values


def write(region: str, family: str, parameters: str, values: tuple[str, float, mpf, mpf]) -> None:
    quantity, argument, value, condition = values
    expected = float(value) if abs(value) < 2**1024 else float(inf * mp.sign(value))
    print(region, family, parameters, quantity, repr(argument), repr(expected), f"{float(min(condition, 1e300)):.3g}")


def main(count: int) -> None:
    for parameters, values in large_poisson_rows():
        write("large-means", "poisson", parameters, values)
    for _ in range(count):
        for region, pair in pairs():
            for values in rows(region, pair):
                write(region, pair.family, ",".join(map(repr, pair.parameters)), values)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 8)
