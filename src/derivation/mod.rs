//! The catalogue of derivations, and the judge of any claim.
