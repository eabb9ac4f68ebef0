//! Where everything in a level is, for pointing at things and putting things on them.

use std::{collections::BTreeMap, sync::Arc};

use crate::Selection;
use common::{
    id::Id,
    level::{Item, Kind, Level},
};
use egui::{Pos2, Rect};
use glam::Vec3;
use shapes::{Bounds, Models, Terrain};

use super::camera::{Lens, Ray};

/// The size on the screen of the mark of something that has no model.
pub const MARKER_RADIUS: f32 = 11.0;
const MAX_MARKERS: usize = 120;
const MAX_SEARCHED: usize = 500;

pub struct Space {
    pub level: Level,
    pub terrain: Terrain,
    models: Arc<Models>,
    places: BTreeMap<Id, Place>,
}

pub struct Place {
    pub item: Arc<Item>,
    pub foot: Vec3,
    pub bounds: Bounds,
    /// Logic and ground have no model, so the editor marks them.
    pub is_marked: bool,
}

impl Place {
    /// Where its mark is, and where its links meet it.
    pub fn middle(&self) -> Vec3 {
        match self.item.kind {
            Kind::Dune(_) | Kind::Ridge(_) | Kind::StarDune(_) => {
                self.foot.with_y(self.bounds.max.y)
            }
            _ if self.is_marked => self.foot,
            _ => self.bounds.centre(),
        }
    }

    fn is_pickable(&self) -> bool {
        !self.item.hidden && !self.item.locked
    }
}

impl Space {
    pub fn new(models: Arc<Models>) -> Self {
        let level = Level::default();
        Self {
            terrain: Terrain::new(&level),
            level,
            models,
            places: BTreeMap::new(),
        }
    }

    pub fn uses(&self, models: &Arc<Models>) -> bool {
        Arc::ptr_eq(&self.models, models)
    }

    /// Catches up with `level`, working out again only what has changed.
    pub fn follow(&mut self, level: &Level) {
        let mut changed = level.changed_since(&self.level);
        let shapes_ground = |id: &Id| {
            level
                .item(*id)
                .into_iter()
                .chain(self.level.item(*id))
                .any(|item| item.kind.touches_ground())
        };
        if level.header() != self.level.header() || changed.iter().any(shapes_ground) {
            let earlier = std::mem::replace(&mut self.terrain, Terrain::new(level));
            let regions = self.terrain.changed_since(&earlier);
            let is_moved =
                |place: &&Place| regions.iter().any(|region| region.overlaps(place.bounds));
            changed.extend(
                self.places
                    .values()
                    .filter(is_moved)
                    .map(|place| place.item.id),
            );
        }
        for id in changed {
            match level.item(id) {
                Some(item) => self.places.insert(id, self.place_of(item.clone())),
                None => self.places.remove(&id),
            };
        }
        self.level = level.clone();
    }

    pub fn place_of(&self, item: Arc<Item>) -> Place {
        let placement = self.terrain.place(&item);
        Place {
            foot: placement.at,
            is_marked: item.kind.is_logic() || item.kind.shapes_ground(),
            bounds: placement.bounds(self.models.bounds(&item.kind)),
            item,
        }
    }

    pub fn place(&self, id: Id) -> Option<&Place> {
        self.places.get(&id)
    }

    pub fn shown(&self) -> impl Iterator<Item = &Place> {
        self.places.values().filter(|place| !place.item.hidden)
    }

    pub fn bounds_of(&self, ids: &Selection) -> Option<Bounds> {
        ids.iter()
            .filter_map(|&id| Some(self.place(id)?.bounds))
            .reduce(Bounds::union)
    }

    /// The nearest marks in view, from far to near. Level ground and dunes would clutter the view,
    /// so theirs show only while they are selected or the pointer is over their sand.
    pub fn markers(
        &self,
        lens: &Lens,
        pointer: Option<Pos2>,
        selection: &Selection,
    ) -> Vec<(&Place, Pos2)> {
        let sand = pointer
            .map(|at| lens.ray(at))
            .and_then(|ray| Some(ray.at(self.terrain.raycast(ray.origin, ray.direction)?)));
        let is_over = |place: &Place| {
            sand.is_some_and(|sand| {
                place
                    .bounds
                    .overlaps(Bounds::centred(sand, Vec3::Y * 1000.0))
            })
        };
        let is_wanted = |place: &&Place| {
            let is_at_hand = || {
                if place.item.kind.is_logic() {
                    lens.is_near(place.foot)
                } else {
                    is_over(place)
                }
            };
            place.is_marked && (is_at_hand() || selection.contains(&place.item.id))
        };
        let in_view = |place: &Place| {
            lens.project(place.middle())
                .filter(|at| lens.rect.contains(*at))
        };
        let mut markers: Vec<_> = self
            .shown()
            .filter(is_wanted)
            .filter_map(|place| Some((place, in_view(place)?)))
            .collect();
        markers.sort_by_cached_key(|(place, _)| {
            std::cmp::Reverse(place.foot.distance(lens.eye) as u32)
        });
        markers.split_off(markers.len().saturating_sub(MAX_MARKERS))
    }

    /// The models that a ray passes through before it meets the sand, nearest first, and then the sand.
    fn hits(&self, ray: Ray, counts: impl Fn(&Place) -> bool) -> Vec<(f32, Option<&Place>)> {
        let sand = self
            .terrain
            .raycast(ray.origin, ray.direction)
            .filter(|&distance| distance > 0.0);
        let reach = sand.unwrap_or(f32::MAX);
        let near = |place: &&Place| {
            place
                .bounds
                .grown(0.01)
                .raycast(ray.origin, ray.direction)
                .is_some_and(|distance| distance <= reach)
        };
        let mut hits: Vec<_> = (self.shown().filter(near).filter(|place| counts(place)))
            .filter_map(|place| {
                Some((
                    self.models
                        .raycast(&self.terrain, &place.item, ray.origin, ray.direction)?,
                    Some(place),
                ))
            })
            .filter(|(distance, _)| *distance <= reach)
            .chain(sand.map(|distance| (distance, None)))
            .collect();
        hits.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        hits
    }

    /// What can be picked under a point of the screen, from front to back.
    pub fn items_at(&self, lens: &Lens, pointer: Pos2) -> Vec<Id> {
        let marks = self
            .markers(lens, Some(pointer), &Selection::new())
            .into_iter()
            .rev()
            .filter(|(_, at)| at.distance(pointer) <= MARKER_RADIUS * lens.pen);
        let models = self
            .hits(lens.ray(pointer), |_| true)
            .into_iter()
            .filter_map(|(_, place)| place);
        marks
            .map(|(place, _)| place)
            .chain(models)
            .filter(|place| place.is_pickable())
            .map(|place| place.item.id)
            .collect()
    }

    /// What can be picked whose middle is in a rectangle of the screen, the ground apart.
    pub fn items_in(&self, lens: &Lens, rect: Rect) -> Selection {
        let is_inside = |place: &&Place| {
            place.is_pickable()
                && !place.item.kind.shapes_ground()
                && lens
                    .project(place.middle())
                    .is_some_and(|at| rect.contains(at))
        };
        self.shown()
            .filter(is_inside)
            .map(|place| place.item.id)
            .collect()
    }

    /// The first thing that a ray meets, passing through `ignored`.
    pub fn surface(&self, ray: Ray, ignored: &Selection) -> Option<Vec3> {
        let is_solid = |place: &Place| {
            let is_airy = place.item.kind.is_unseen() || matches!(place.item.kind, Kind::Palm(_));
            !is_airy && !ignored.contains(&place.item.id)
        };
        Some(ray.at(self.hits(ray, is_solid).first()?.0))
    }

    /// Whether something stands between the eye and a place. A large level is not searched.
    pub fn is_behind_something(&self, lens: &Lens, place: &Place) -> bool {
        let (direction, distance) = (place.middle() - lens.eye).normalize_and_length();
        let first = || {
            self.surface(
                Ray {
                    origin: lens.eye,
                    direction,
                },
                &[place.item.id].into(),
            )
        };
        self.places.len() <= MAX_SEARCHED
            && first().is_some_and(|point| point.distance(lens.eye) < distance - 1.5)
    }

    /// What something let go at `point` would come to rest on.
    pub fn support(&self, point: Vec3, ignored: &Selection) -> Vec3 {
        let sand = point.with_y(self.terrain.height(point.x, point.z));
        let from = point.max(sand) + Vec3::Y * 0.1;
        self.surface(Ray::down_from(from), ignored)
            .filter(|rest| rest.y > sand.y + 0.005)
            .unwrap_or(sand)
    }

    /// Where something aimed along a ray would stand: on a top that the ray meets, or at the foot of a
    /// side. It is snapped to `step` on the ground.
    pub fn landing(&self, ray: Ray, step: f32, ignored: &Selection) -> Option<Vec3> {
        let mut aimed = self.surface(ray, ignored)? - ray.direction * 0.02;
        if self.support(aimed, ignored).y < aimed.y - 0.1 {
            // Back from the side, so that snapping does not put it in the wall.
            aimed -= ray.direction.with_y(0.0).normalize_or_zero() * (0.7 * step + 0.1);
        }
        let snapped = aimed
            .map(|along| common::number::snap(along, step))
            .with_y(aimed.y + 0.2);
        let rest = self.support(snapped, ignored);
        // A grid line along the edge of a top would leave it half off, so it goes a step further in.
        let is_held = |by: Vec3| self.support(rest + by, ignored).y > rest.y - 0.2;
        let inwards =
            |way: Vec3| way * (f32::from(is_held(way * 0.1)) - f32::from(is_held(way * -0.1)));
        let shift = (inwards(Vec3::X) + inwards(Vec3::Z)) * step;
        Some(if is_held(shift) {
            self.support(rest + shift, ignored)
        } else {
            rest
        })
    }

    /// How far the moving part of an item goes when it is worked.
    pub fn travel_of(&self, item: &Item) -> Option<Vec3> {
        let model = self.models.of(&item.kind)?;
        let slides = model
            .bones
            .iter()
            .map(|bone| bone.slides)
            .max_by(|a, b| a.length().total_cmp(&b.length()))?;
        Some(item.rotation() * slides)
    }

    /// Moves an item so that its foot is at a point.
    pub fn stand(&self, item: &mut Item, foot: Vec3) {
        item.at = foot;
        item.at.y -= self.terrain.base(item);
    }
}

#[cfg(test)]
mod tests {
    use common::document::Document;
    use glam::vec3;

    use super::*;

    #[test]
    fn a_thing_lands_well_onto_a_top_or_at_the_foot_of_a_side() {
        let text = r#"Level(version: 1, ground: (dune_height: 0), items: [(id: "a", kind: Block(width: 3, height: 2, depth: 3))])"#;
        let mut space = Space::new(Arc::default());
        space.follow(&Level::read(text.as_bytes()).unwrap());
        let at_side = Ray {
            origin: vec3(0.0, 1.0, 9.0),
            direction: Vec3::NEG_Z,
        };
        for (ray, rest) in [
            (Ray::down_from(vec3(1.35, 9.0, 0.1)), vec3(1.0, 2.0, 0.0)),
            (at_side, vec3(0.0, 0.0, 2.0)),
        ] {
            let landed = space.landing(ray, 0.5, &Selection::new()).unwrap();
            assert!(landed.distance(rest) < 0.02, "{landed}");
        }
    }
}
