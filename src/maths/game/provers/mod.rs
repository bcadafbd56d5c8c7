//! The ways to look for a proof. What one finds counts only once the checker has accepted it.

pub mod cover;
pub mod filling;
pub mod pairing;
pub mod search;
pub mod shared_pairs;
