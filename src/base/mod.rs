//! Messages, progress, a file as text, and big numbers. It knows nothing of boards.

pub mod diagnostic;
pub mod exact;
pub mod input;
pub mod memo;
pub mod pipeline;
pub mod progress;
pub mod symbols;
