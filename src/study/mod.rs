//! From a user's file or flags to exact results. Each group imports only from those above it.

pub mod certificate;
pub mod own_board;

pub mod sweep;

pub mod plan;

pub mod measure;
pub mod vocabulary;

pub mod own;

pub mod ask;
pub mod select;

pub mod experiment;

pub mod between;
pub mod engine;
