//! Real numbers known to any precision, as balls that are sure to contain them.

mod ball;
pub mod constants;
pub mod continued_fraction;
mod elementary;
pub mod gamma;
pub mod hypergeometric;
pub(crate) mod isolation;
mod kummer;
mod parameter;
pub mod pfq;
pub mod pi;
pub mod polylogarithm;
pub mod spigot;
pub mod splitting;

pub use ball::Ball;
pub use parameter::Parameter;
