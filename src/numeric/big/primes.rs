//! The primes, and how often each divides a factorial.

/// The primes up to `largest`, in order, by a sieve of the odd numbers.
pub fn primes_up_to(largest: u64) -> impl Iterator<Item = u64> {
    let mut is_prime = vec![true; largest.div_ceil(2) as usize];
    for odd in (3..=largest.isqrt() as usize).step_by(2) {
        if is_prime[odd / 2] {
            is_prime[odd * odd / 2..].iter_mut().step_by(odd).for_each(|flag| *flag = false);
        }
    }
    let odd = (1..).step_by(2).zip(is_prime).skip(1).filter_map(|(odd, keep)| keep.then_some(odd));
    (largest >= 2).then_some(2).into_iter().chain(odd)
}

/// The exponent of the prime `p` in n!, by Legendre's formula.
pub fn exponent_in_factorial(p: u64, mut n: u64) -> u64 {
    let mut exponent = 0;
    while n >= p {
        n /= p;
        exponent += n;
    }
    exponent
}
