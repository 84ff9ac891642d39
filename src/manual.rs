//! The pages of `docs/` that the API refers to. Their code, and the README's, runs as doctests.

macro_rules! pages {
    ($($page:ident),+) => {$(
        // The first definition of a link wins, so these replace the pages' links to files.
        #[doc = "[guide]: guide\n[limits]: limits\n[paper]: paper\n[proofs]: proofs\n[regimes]: regimes\n[accuracy]: accuracy\n"]
        #[doc = include_str!(concat!("../docs/", stringify!($page), ".md"))]
        pub mod $page {}
    )+};
}
pages!(guide, regimes, paper, proofs, accuracy, limits);

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/diagrams.md")]
#[doc = include_str!("../docs/storage.md")]
#[doc = include_str!("../docs/architecture.md")]
mod other_pages {}
