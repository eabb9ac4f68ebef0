//! Where each room's bay stands. A row or column is as far from the next as its longest way needs.

use std::collections::BTreeMap;

use common::{
    id::Id,
    tomb::{Cell, Passage, Role, View, Way, dice::Dice},
};
use glam::{Vec3, vec3};

use super::{LEVEL, Works};

/// Keeps the widest rooms, side by side, out of each other.
const LEAST_SPACING: f32 = 13.0;
/// Under the lowest floor there is room for a pit, above the desert's own ground.
const FOOTING: f32 = 10.0;

impl Works<'_> {
    pub(super) fn lay_out(&mut self) {
        let cells = self.cells();
        let ways: Vec<&Way> = (self
            .compiled
            .ways
            .iter()
            .filter_map(|id| self.survey.tomb.ways.get(id)))
        .filter(|way| way.kind != Passage::Drop)
        .collect();
        let heading = |way: &Way| {
            let step = cells[&way.to] - cells[&way.from];
            vec3(step.x as f32, 0.0, step.y as f32)
        };
        // Each is built once in the air, to be measured.
        let mut trial = Works::new(self.survey, self.compiled, self.view, self.seed);
        let lengths: Vec<f32> = ways
            .iter()
            .map(|way| trial.way_and_room(way, Vec3::ZERO, heading(way), 0.0))
            .collect();

        let lines = [0, 1].map(|axis| {
            let mut gaps = BTreeMap::<i32, f32>::new();
            for (way, &length) in ways.iter().zip(&lengths) {
                let [from, to] = [way.from, way.to].map(|room| cells[&room][axis]);
                let gap = gaps.entry(from.min(to)).or_insert(0.0);
                *gap = gap.max(if from == to { 0.0 } else { length });
            }
            let taken = || cells.values().map(|cell| cell[axis]);
            let (first, last) = (taken().min().unwrap_or(0), taken().max().unwrap_or(0));
            let mut reached = 0.0;
            let mut places = BTreeMap::new();
            for line in first..=last {
                places.insert(line, reached);
                reached +=
                    (gaps.get(&line).copied().unwrap_or(0.0).max(LEAST_SPACING) * 2.0).ceil() / 2.0;
            }
            let middle = (places[&last] / 2.0_f32).round();
            places.values_mut().for_each(|place| *place -= middle);
            places
        });
        let survey = self.survey;
        let depth = |room: Id| survey.spot(room).map_or(0, |spot| spot.depth);
        let deepest = cells.keys().map(|&room| depth(room)).max().unwrap_or(0);
        let bay = |room: Id| {
            let cell = cells[&room];
            vec3(
                lines[0][&cell.x],
                FOOTING + (deepest - depth(room)) as f32 * LEVEL,
                lines[1][&cell.y],
            )
        };
        for (way, length) in ways.iter().zip(lengths) {
            let (from, heading) = (bay(way.from), heading(way));
            if survey.tomb.rooms[&way.from].role() == Some(Role::Entrance) {
                self.court(&survey.tomb.rooms[&way.from], from, heading);
            }
            self.way_and_room(
                way,
                from,
                heading,
                (bay(way.to) - from).dot(heading) - length,
            );
        }
    }

    /// An axis that is walked through turns corners, though never back towards the west.
    fn cells(&self) -> BTreeMap<Id, Cell> {
        let winds = self.survey.tomb.is_axis() && self.view == View::Walked;
        let mut dice = Dice::new(&[self.seed]);
        let (mut cell, mut heading) = (Cell::ZERO, Cell::X);
        let rooms = self.survey.main_rooms().filter_map(|room| {
            let planned = self.survey.spot(room.id)?.cell;
            cell += heading;
            let turns = if heading == Cell::X {
                [Cell::Y, Cell::NEG_Y]
            } else {
                [Cell::X; 2]
            };
            heading = dice.weighted(&[(heading, 2), (turns[0], 2), (turns[1], 2)])?;
            Some((room.id, if winds { cell } else { planned }))
        });
        rooms.collect()
    }
}
