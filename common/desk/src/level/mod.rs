//! Looking at a level, pointing at it, and changing what is pointed at.

mod brush;
mod camera;
mod hold;
mod overlay;
mod placing;
pub mod properties;
mod rigid;
mod route;
mod scatter;
mod space;
mod thumbnails;
mod tools;
mod transform;

pub use brush::Brush;
pub use camera::{Camera, Lens, Ray};
pub use hold::Hold;
pub use overlay::Overlay;
pub use placing::Placing;
pub use route::Route;
pub use scatter::Scatter;
pub use space::{Place, Space};
pub use thumbnails::Thumbnails;
pub use transform::Transform;
