//! The scatter brush: it strews copies of the selection, each turned and sized by chance.

use std::f32::consts::TAU;

use common::{
    document::{Edit, Refusal},
    level::{Item, Level},
};
use egui::Stroke;
use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use widgets::theme;

use super::{Overlay, Place, Space};
use crate::Selection;

const RADII: [f32; 8] = [2.0, 3.0, 5.0, 8.0, 12.0, 20.0, 32.0, 50.0];
/// How many places one dab tries.
const TRIES: usize = 14;
/// A pointer near the horizon leaps far, and only so many dabs trail behind it.
const LONGEST_TRAIL: u8 = 12;
/// Copies stand this share of the radius apart at least, so a wider brush strews more thinly.
const SPACING: f32 = 0.35;
/// A copy's size beside its sample's. There are few, since copies that are alike share a draw.
const SIZES: [f32; 4] = [0.75, 0.9, 1.05, 1.25];
/// Nothing lies on sand whose normal is less upright than this.
const STEEPEST: f32 = 0.88;

/// Reeds can stand in this much water.
const SHALLOWS: f32 = 0.3;

pub struct Scatter {
    size: usize,
    dice: fastrand::Rng,
    /// Where this stroke last dabbed.
    last: Option<Vec3>,
}

impl Default for Scatter {
    fn default() -> Self {
        Self {
            size: 3,
            dice: fastrand::Rng::with_seed(1),
            last: None,
        }
    }
}

impl Scatter {
    pub fn radius(&self) -> f32 {
        RADII[self.size]
    }

    pub fn resize(&mut self, steps: isize) {
        self.size = self.size.saturating_add_signed(steps).min(RADII.len() - 1);
    }

    /// Those of the selection that it can strew: things with a body, which work nothing.
    pub fn samples<'a>(space: &'a Space, selection: &Selection) -> Result<Vec<&'a Place>, Refusal> {
        let samples: Vec<_> = (selection.iter().filter_map(|&id| space.place(id)))
            .filter(|place| is_scenery(place) && !place.item.kind.has_ports())
            .collect();
        match samples.is_empty() {
            true => Err(Refusal(
                "Choose what to scatter first: one or more plants, rocks or other props.".into(),
            )),
            false => Ok(samples),
        }
    }

    pub fn lift(&mut self) {
        self.last = None;
    }

    /// Carries a stroke to `centre`. It dabs all along the way, wherever there is room.
    pub fn stroke(
        &mut self,
        space: &Space,
        selection: &Selection,
        centre: Vec3,
    ) -> Result<Option<Edit<Level>>, Refusal> {
        let radius = self.radius();
        if (self.last).is_some_and(|last| last.xz().distance(centre.xz()) < radius / 2.0) {
            return Ok(None);
        }
        let back = (self.last.replace(centre).unwrap_or(centre) - centre).xz();
        let samples = Self::samples(space, selection)?;
        let mut copies = Vec::new();
        let trail = (0..LONGEST_TRAIL).map(|dab| f32::from(dab) * radius);
        for behind in trail.take_while(|&behind| behind <= back.length()) {
            let at = centre.xz() + back.normalize_or_zero() * behind;
            self.dab(space, &samples, at, &mut copies);
        }
        let label = format!("Scatter {}", space.level.name_of(selection));
        (!copies.is_empty())
            .then(|| space.level.add_all(label, copies))
            .transpose()
    }

    fn dab(&mut self, space: &Space, samples: &[&Place], centre: Vec2, copies: &mut Vec<Item>) {
        let radius = self.radius();
        let is_near = |place: &&Place| distance(place, centre) < 2.0 * radius;
        let near: Vec<_> = (space.shown().filter(|place| is_scenery(place)))
            .filter(is_near)
            .collect();
        for _ in 0..TRIES {
            let way = Vec2::from_angle(self.dice.f32() * TAU);
            let at = centre + way * radius * self.dice.f32().sqrt();
            let sample = samples[self.dice.usize(..samples.len())];
            let room = (radius * SPACING).max(sample.bounds.size().xz().min_element() / 2.0);
            let is_clear = near
                .iter()
                .all(|place| distance(place, at) > 0.0 && place.foot.xz().distance(at) > room)
                && copies.iter().all(|copy| copy.at.xz().distance(at) > room);
            let is_within = at.abs().max_element() < space.level.header().ground.size / 2.0;
            let (height, up) = space.terrain.surface(at);
            let is_dry = space
                .terrain
                .water(at)
                .is_none_or(|water| water < height + SHALLOWS);
            if is_clear && is_within && is_dry && up.y > STEEPEST {
                copies.push(self.copy_of(&sample.item, at));
            }
        }
    }

    fn copy_of(&mut self, sample: &Item, at: Vec2) -> Item {
        let mut copy = Item::new(sample.id, sample.kind.clone()).placed(
            vec3(at.x, sample.at.y.min(0.0), at.y),
            self.dice.f32() * 360.0 - 180.0,
        );
        copy.group.clone_from(&sample.group);
        let variant = self.dice.usize(..SIZES.len());
        copy.scale(Vec3::splat(SIZES[variant]), 0.1);
        copy.kind.reseed(variant as u32);
        copy
    }

    pub fn show(&self, overlay: &Overlay, centre: Vec3) {
        let rim = (0..=48_u8).map(|step| {
            let at = centre.xz() + Vec2::from_angle(f32::from(step) / 48.0 * TAU) * self.radius();
            vec3(at.x, overlay.space.terrain.height(at.x, at.y), at.y)
        });
        overlay.line(rim, Stroke::new(2.0, theme::SELECTED), theme::OVERLAY_EDGE);
    }
}

fn is_scenery(place: &Place) -> bool {
    !place.is_marked && !place.item.kind.is_unseen()
}

/// From a point of the map to the middle half of something's box, which a palm's crown would fill.
fn distance(place: &Place, at: Vec2) -> f32 {
    let (centre, half) = (place.bounds.centre().xz(), place.bounds.size().xz() / 2.0);
    let half = (half - 2.0).max(half / 2.0);
    ((at - centre).abs() - half).max(Vec2::ZERO).length()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use common::{
        document::{Document, History},
        level::Kind,
    };

    use super::*;

    #[test]
    fn a_quick_stroke_leaves_no_gap() {
        let text = r#"Level(version: 1, ground: (dune_height: 0), items: [(id: "palm", kind: Palm(), at: (0, 0, 60))])"#;
        let mut history = History::new(Level::read(text.as_bytes()).unwrap());
        let (mut space, mut brush) = (Space::new(Arc::default()), Scatter::default());
        let selection = ["palm".parse().unwrap()].into();
        for x in [-30.0, 30.0] {
            space.follow(history.document());
            let dab = brush.stroke(&space, &selection, Vec3::X * x);
            history.apply(dab.unwrap().unwrap());
        }
        for x in [-20.0, -10.0, 0.0, 10.0, 20.0] {
            let mut items = history.document().items();
            assert!(items.any(|item| item.at.distance(Vec3::X * x) < brush.radius()));
        }
    }

    #[test]
    fn a_stroke_strews_varied_copies_clear_of_what_stands_there() {
        let text = r#"Level(version: 1, ground: (dune_height: 0), items: [
            (id: "palm", kind: Palm(), at: (-60, 0, 0), group: "Grove"), (id: "lever", kind: Lever(), at: (-60, 0, 9)),
            (id: "hall", kind: Block(width: 14, depth: 40), at: (10, 0, 0))])"#;
        let mut history = History::new(Level::read(text.as_bytes()).unwrap());
        let (mut space, mut brush) = (Space::new(Arc::default()), Scatter::default());
        let selection = ["palm", "lever"].map(|id| id.parse().unwrap()).into();
        for x in -20_i8..40 {
            space.follow(history.document());
            let dab = brush.stroke(&space, &selection, Vec3::X * f32::from(x));
            dab.unwrap()
                .into_iter()
                .for_each(|edit| history.apply(edit));
        }
        let copies = history
            .document()
            .items()
            .filter(|item| item.at.x > -40.0 && item.group == "Grove");
        let copies: Vec<_> = copies.collect();
        assert!(copies.len() > 30 && copies.len() + 3 == history.document().items().len());
        for (index, copy) in copies.iter().enumerate() {
            assert!(matches!(&copy.kind, Kind::Palm(palm) if (6.0..=10.0).contains(&palm.height)));
            assert!((copy.at.x - 10.0).abs() > 5.0 && copy.at.z.abs() <= 8.0);
            assert!(
                copies[..index]
                    .iter()
                    .all(|other| other.at.distance(copy.at) > 2.7)
            );
        }
        assert!(
            copies
                .iter()
                .any(|copy| copy.kind != copies[0].kind && copy.turn != copies[0].turn)
        );
    }
}
