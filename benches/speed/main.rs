//! Times every public call. `benches/compare.py` runs this beside the Python peers.

mod bounds;
mod counts;
mod diagrams;
mod pairs;
mod patterns;
mod sweeps;

fn main() {
    divan::main();
}
