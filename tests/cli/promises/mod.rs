//! What the project promises: of its manual, its layout, its releases and your files.

mod defaults;
mod docs;
mod layers;
mod portable;
mod release;
mod safety;
mod shipped;
