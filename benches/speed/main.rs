//! Times every public call. `benches/compare.py` runs this beside the Python peers.

mod counts;
mod patterns;

fn main() {
    divan::main();
}
