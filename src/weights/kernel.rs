//! One source for the single call and the vector loop.

use multiversion::multiversion;

use super::Order;

/// What a sweep asks of each pair.
#[derive(Clone, Copy, Debug)]
pub enum Quantity {
    Divergence(Order),
    TopShare { noise_per_edge: f64 },
}

/// An order, prepared for the kernels.
///
/// Below ½ they use D_α(P‖Q) = α/(1 − α) · D_(1−α)(Q‖P), so they only see offsets from −½ up.
#[derive(Clone, Copy)]
pub struct Tilt {
    pub order: Order,
    pub swaps: bool,
    /// The order less 1, after any swap.
    pub offset: f64,
    pub per_offset: f64,
    /// The factor that undoes the swap.
    pub scale: f64,
    /// 1/(α − 1)
    pub per_minus_one: f64,
    /// α/(1 − α), or ∞ from order 1 up: the excess per unit of mass that Q lacks.
    pub unmatched: f64,
}

impl Tilt {
    #[inline(always)]
    pub fn new(order: Order) -> Self {
        let per_minus_one = 1.0 / order.minus_one();
        let unmatched =
            if order.minus_one() < 0.0 { -order.value() * per_minus_one } else { f64::INFINITY };
        let swaps = order.value() < 0.5;
        let (offset, per_offset, scale) = match swaps {
            true => (-order.value(), -1.0 / order.value(), unmatched),
            false => (order.minus_one(), per_minus_one, 1.0),
        };
        Self { order, swaps, offset, per_offset, scale, per_minus_one, unmatched }
    }
}

/// A family whose divergence is straight-line code on all but rare inputs.
pub trait Kernel: Copy {
    /// The KL divergence, or anything but a finite number for a rare input.
    fn quick_kl(self) -> f64;
    /// The same at any other order.
    fn quick(self, tilt: &Tilt) -> f64;
    /// The divergence, for a rare input.
    fn careful(self, tilt: &Tilt) -> f64;

    #[inline(always)]
    fn single(self, order: Order) -> f64 {
        let quick =
            if order == Order::KL { self.quick_kl() } else { self.quick(&Tilt::new(order)) };
        if quick.is_finite() { quick.abs() } else { self.careful(&Tilt::new(order)).abs() }
    }

    /// [`single`](Self::single) for each pair; false, with nothing done, unless a divergence is asked for.
    fn divergences(pairs: &[Self], quantity: Quantity, out: &mut [f64]) -> bool {
        let Quantity::Divergence(order) = quantity else { return false };
        let tilt = Tilt::new(order);
        let any_rare = match (order == Order::KL, tilt.swaps) {
            (true, _) => fill(
                pairs,
                out,
                #[inline(always)]
                |pair: Self| pair.quick_kl(),
            ),
            (_, true) => fill(pairs, out, at_tilt::<Self, true>(tilt)),
            (_, false) => fill(pairs, out, at_tilt::<Self, false>(tilt)),
        };
        if any_rare {
            for (slot, pair) in out.iter_mut().zip(pairs).filter(|(slot, _)| !slot.is_finite()) {
                *slot = pair.careful(&tilt).abs();
            }
        }
        true
    }
}

/// A constant `swaps` lets the compiler drop the swap from the loop.
fn at_tilt<K: Kernel, const SWAPS: bool>(tilt: Tilt) -> impl Fn(K) -> f64 {
    #[inline(always)]
    move |pair| pair.quick(&Tilt { swaps: SWAPS, ..tilt })
}

/// Writes |quick| of each item, and tells whether any of those is not finite.
pub fn fill<T: Copy>(items: &[T], out: &mut [f64], quick: impl Fn(T) -> f64) -> bool {
    vectorised(
        out,
        #[inline(always)]
        move |out: &mut [f64]| {
            let mut any_rare = false;
            for (slot, &item) in out.iter_mut().zip(items) {
                *slot = quick(item).abs();
                any_rare |= !slot.is_finite();
            }
            any_rare
        },
    )
}

/// Runs `work`, which must be inlined, compiled for the widest vectors of the processor at hand.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl+fma", "x86_64+avx2+fma"))]
pub fn vectorised<T, R, F: FnOnce(&mut [T]) -> R>(out: &mut [T], work: F) -> R {
    // As an argument of its own, `out` is known not to overlap what `work` reads.
    work(out)
}
