//! Collections: building, ln M, exact counts and overlap laws.
