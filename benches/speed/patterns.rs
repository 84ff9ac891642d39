//! Patterns: automorphisms and expectation thresholds.
