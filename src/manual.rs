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

#[cfg(feature = "serde")]
pages!(storage);

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[cfg_attr(feature = "plot", doc = include_str!("../docs/diagrams.md"))]
mod other_pages {}
