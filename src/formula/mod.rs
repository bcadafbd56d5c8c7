//! The formula language: parse, evaluate, prove and typeset.
