//! Each kind of way, with its lock.

use common::{
    level::kind::{self, Name, Needs},
    tomb::{Object, Passage, Switch, Trigger, Way, dice::Dice},
};
use glam::Vec3;

use super::{
    Control, Floor, LEVEL, Lane, Look, Works,
    rooms::{LOFT_HEIGHT, LOFT_ROOM, SLAB},
    strip::{BACK, ONWARD, Strip},
};

const HALF_WIDTH: f32 = 1.7;
const HEIGHT: f32 = 3.5;
/// The plain stretch at each end of a way.
const LANDING: f32 = 1.6;
/// The length of a flight of stairs, for each level.
const FLIGHT: f32 = 3.2;
pub const CRAWL_HEIGHT: f32 = 0.8;
pub const POOL_DEPTH: f32 = 2.2;
pub const HOOK_PIT: f32 = 5.5;
pub const RING_HEIGHT: f32 = 6.1;
/// How far below the top of its face a heap ends.
pub const HEAP_SHORT: f32 = 0.3;
/// How far Medjed stands from the start of his stretch.
pub const MEDJED_STRETCH: f32 = 7.0;

impl Works<'_> {
    /// From the middle of one bay to the middle of the next, with `slack` to spare. Says how far that is.
    pub(super) fn way_and_room(&mut self, way: &Way, bay: Vec3, heading: Vec3, slack: f32) -> f32 {
        let [from, to] = [way.from, way.to].map(|room| &self.survey.tomb.rooms[&room]);
        let mut strip = Strip {
            at: bay + heading * self.half_width(from),
            heading,
            near: self.index(way.from),
            look: Look::Passage,
            floor: Floor::Of(self.index(way.from)),
            is_smooth: false,
            half_width: HALF_WIDTH,
            height: HEIGHT,
        };
        let start = strip.dig(self, LANDING);
        self.guardian(way, &mut strip);
        let threshold = strip.at;
        match self.survey.drop_beside(way) {
            Some(drop) => self.over_the_wall(way, drop, &mut strip),
            None => {
                self.lock(way, &mut strip);
                self.passage(way, &mut strip);
            }
        }
        strip = Strip {
            near: self.index(way.to),
            floor: Floor::Of(self.index(way.to)),
            ..strip
        };
        let last = strip.dig(self, LANDING + if way.second { slack } else { 0.0 });
        self.light_passage(&last, (strip.at - last.at).length(), to);
        self.cross(way.id, [start.ahead(0.6), strip.ahead(-0.6)]);
        if way.second {
            return (strip.at - bay).dot(heading) + self.half_width(to);
        }

        let mut lane = None;
        let mut blocks = self.survey.tomb.things_in(way.from);
        if let Some(block) =
            blocks.find(|thing| thing.kind == Object::Block && thing.to == Some(way.to))
        {
            let ends = [start.ahead(-0.9), strip.ahead(super::rooms::PLATE_AHEAD)];
            self.items.push(start.item(
                block.id,
                kind::PushBlock::default(),
                [-0.9, 0.0, 0.0],
                ONWARD,
            ));
            let threshold = Some((threshold - ends[0]).length() + 0.5);
            lane = Some(self.lanes.len());
            self.lanes.push(Lane {
                block: block.id,
                ends,
                threshold,
            });
        }
        (self.room(to, strip, slack, lane) - bay).dot(heading)
    }

    /// The switches that work a way's door, its Medjed or its sand.
    fn worked(&self, way: &Way, item: common::level::Item, input: &str) -> common::level::Item {
        let switches = self.survey.tomb.switches_of(way);
        switches.fold(item, |item, switch| {
            item.linked(switch.id, output_of(switch.kind), input)
        })
    }

    /// His knives bar a narrow gate, and he sits in a niche beside it.
    fn guardian(&mut self, way: &Way, strip: &mut Strip) {
        let mut switches = self.survey.tomb.switches_of(way);
        let Some(switch) = switches.find(|switch| switch.kind == Trigger::Guardian) else {
            return;
        };
        let guardian = kind::Guardian {
            name: self.name_of(switch),
            kilt: self.index(switch.room) % 2 == 1,
            ..kind::Guardian::default()
        };
        let (half, aside) = (guardian.gate_width / 2.0, guardian.gate_at);
        let lobby = *strip;
        lobby.hollow(self, 0.0..=3.0, -aside - 0.8..=HALF_WIDTH, 0.0..=HEIGHT);
        // On the landing, since his niche is too far from the line to read in.
        self.hint(&lobby, [-LANDING / 2.0, 1.3], way);
        strip.at += strip.heading * 3.0;
        strip.hollow(self, 0.0..=0.9, -aside - 0.6..=-aside + 0.6, 0.0..=HEIGHT);
        self.control(switch, strip.ahead(-0.7), None);
        let gate = Strip {
            half_width: half,
            height: guardian.gate_height,
            floor: Floor::Between,
            ..*strip
        };
        self.items
            .push(strip.item(switch.id, guardian, [0.0, -aside, 0.0], BACK));
        gate.layer(self, 1.4, 0.0..=gate.height);
        strip.at += strip.heading * 1.4;
        strip.floor = Floor::Between;
    }

    /// No two guardians of a tomb share a name, until there are more guardians than names.
    pub(super) fn name_of(&self, guardian: &Switch) -> Name {
        let mut names = Name::ALL.to_vec();
        Dice::new(&[self.seed, 1]).shuffle(&mut names);
        let all = self
            .compiled
            .switches
            .iter()
            .filter_map(|id| self.survey.tomb.switches.get(id));
        let earlier = all
            .filter(|switch| switch.kind == Trigger::Guardian)
            .take_while(|switch| switch.id != guardian.id);
        names[earlier.count() % names.len()]
    }

    pub(super) fn control(&mut self, switch: &Switch, stand: Vec3, lane: Option<usize>) {
        if let Some(index) = self
            .compiled
            .switches
            .iter()
            .position(|&id| id == switch.id)
        {
            let (item, output) = (switch.id, output_of(switch.kind));
            self.switches[index] = Some(Control {
                item,
                output,
                stand,
                lane,
            });
        }
    }

    /// A door or Medjed, if the way has either. Sand is its own lock.
    fn lock(&mut self, way: &Way, strip: &mut Strip) {
        let mut switches = self.survey.tomb.switches_of(way);
        if way.kind == Passage::Sand || switches.all(|switch| switch.kind == Trigger::Guardian) {
            return;
        }
        let before = strip.dig(self, 1.4);
        self.hint(&before, [0.2, 2.0], way);
        strip.floor = Floor::Between;
        if way.medjed {
            let stretch = Strip {
                height: strip.height.min(2.8),
                ..*strip
            };
            stretch.layer(self, MEDJED_STRETCH + 1.0, 0.0..=stretch.height);
            strip.at += strip.heading * (MEDJED_STRETCH + 1.0);
            let medjed = kind::Medjed {
                sweep: 0.0,
                cone: 100.0,
                reach: MEDJED_STRETCH - 0.2,
                ..kind::Medjed::default()
            };
            let all = self.worked(
                way,
                strip.item(self.fresh_id(), kind::And {}, [0.0; 3], ONWARD),
                "in",
            );
            let shuts = all.id;
            self.items.push(all);
            let item = strip.item(self.fresh_id(), medjed, [-1.0, 0.0, 0.0], BACK);
            return self.items.push(item.linked(shuts, "on", "shut"));
        }
        // Its frame fills the passage.
        let door = kind::Door {
            width: 2.44,
            height: if strip.height < HEIGHT { 1.5 } else { 2.42 },
            needs: Needs::Every,
            ..kind::Door::default()
        };
        let item = strip
            .dig(self, 1.2)
            .item(self.fresh_id(), door, [0.6, 0.0, 0.0], BACK);
        self.items.push(self.worked(way, item, "open"));
    }

    fn passage(&mut self, way: &Way, strip: &mut Strip) {
        let to = self.index(way.to);
        let fall = self.survey.descent(way).unwrap_or(0) as f32 * LEVEL;
        let between = |floor| Strip {
            floor,
            near: to,
            ..*strip
        };
        let length = match way.kind {
            Passage::Doorway | Passage::Drop => {
                between(Floor::Beside(to)).layer(self, 0.8, 0.0..=strip.height);
                0.8
            }
            Passage::Stairs => self.stairs(between(Floor::Beside(to)), fall),
            Passage::Crawl => {
                let crawl = Strip {
                    half_width: 0.7,
                    ..between(Floor::Beside(to)).rough()
                };
                crawl.layer(self, 2.4, 0.0..=CRAWL_HEIGHT);
                let web = kind::Cobweb {
                    width: 1.4,
                    height: CRAWL_HEIGHT,
                    ..kind::Cobweb::default()
                };
                crawl.put(self, web, [0.3, 0.0, 0.0], BACK);
                2.4
            }
            Passage::Water => {
                between(strip.floor).layer(self, 1.2, 0.0..=HEIGHT);
                let pool = Strip {
                    at: strip.ahead(1.2),
                    ..between(Floor::EmptyHanded)
                };
                pool.layer(self, 5.0, -POOL_DEPTH - 0.25..=HEIGHT);
                let water = kind::Tank {
                    width: 2.0 * HALF_WIDTH,
                    depth: 5.0,
                    height: POOL_DEPTH,
                    walls: false,
                    ..kind::Tank::default()
                };
                pool.put(self, water, [2.5, 0.0, -POOL_DEPTH - 0.25], ONWARD);
                6.2
            }
            Passage::Ladder | Passage::Rope => {
                let floor = if way.kind == Passage::Ladder {
                    Floor::EmptyHanded
                } else {
                    Floor::Between
                };
                let shaft = Strip {
                    is_smooth: way.kind == Passage::Ladder,
                    ..between(floor)
                };
                shaft.layer(self, 2.6, 0.6 - fall..=HEIGHT);
                between(Floor::Of(to)).layer(self, 2.6, -fall..=0.6 - fall);
                if way.kind == Passage::Ladder {
                    shaft.put(
                        self,
                        kind::Ladder { height: fall },
                        [0.0, 0.0, -fall],
                        ONWARD,
                    );
                } else {
                    shaft.put(
                        self,
                        kind::Rope {
                            height: fall + HEIGHT - 0.9,
                        },
                        [0.8, 0.0, 0.9 - fall],
                        ONWARD,
                    );
                }
                2.6
            }
            Passage::Pit => self.hook_pit(way, *strip, to),
            Passage::Sand => {
                let chamber = Strip {
                    is_smooth: true,
                    floor: Floor::Beside(strip.near),
                    half_width: 2.1,
                    ..*strip
                };
                chamber.layer(self, 7.0, 0.0..=HEIGHT - fall);
                self.hint(&chamber, [1.3, 2.0], way);
                let sand = kind::SandFall {
                    heap: -fall - HEAP_SHORT,
                    height: HEIGHT - fall - 0.52,
                    needs: Needs::Every,
                    ..kind::SandFall::default()
                };
                let item = chamber.item(self.fresh_id(), sand, [6.75, 0.0, 0.0], ONWARD);
                self.items.push(self.worked(way, item, "pour"));
                7.0
            }
        };
        strip.at += strip.heading * length - Vec3::Y * fall;
    }

    /// Says how long they are. They may go up.
    fn stairs(&mut self, strip: Strip, fall: f32) -> f32 {
        let (length, foot) = (FLIGHT * fall.abs() / LEVEL, (-fall).min(0.0));
        strip.layer(self, length, foot..=foot + fall.abs() + strip.height);
        let stairs = kind::Stairs {
            width: 2.0 * HALF_WIDTH,
            height: fall.abs(),
            depth: length,
            stone: kind::Stone::Limestone,
        };
        strip.put(
            self,
            stairs,
            [length / 2.0, 0.0, foot],
            if fall > 0.0 { ONWARD } else { BACK },
        );
        length
    }

    fn hook_pit(&mut self, way: &Way, mut strip: Strip, to: usize) -> f32 {
        const BRINK: f32 = 3.0;
        strip.height = RING_HEIGHT + 0.4;
        let near = strip.dig(self, BRINK);
        self.hint(&near, [1.3, 2.0], way);
        let pit = Strip {
            is_smooth: true,
            floor: Floor::Between,
            ..strip
        };
        pit.layer(self, HOOK_PIT, -3.0..=strip.height);
        pit.rough()
            .with_floor(Floor::Deadly)
            .layer(self, HOOK_PIT, -7.0..=-3.0);
        pit.put(
            self,
            kind::HookPoint {},
            [HOOK_PIT / 2.0, 0.0, RING_HEIGHT],
            super::strip::RIGHTWARD,
        );
        Strip {
            at: strip.ahead(HOOK_PIT),
            near: to,
            floor: Floor::Of(to),
            ..strip
        }
        .dig(self, BRINK);
        HOOK_PIT + 2.0 * BRINK
    }

    /// The loft runs on over the lock and the stairs, and ends above their foot.
    fn over_the_wall(&mut self, way: &Way, drop: &Way, strip: &mut Strip) {
        let top = LOFT_HEIGHT + LOFT_ROOM;
        Strip {
            height: top,
            ..*strip
        }
        .layer(self, 1.8, 0.0..=top);
        strip.at += strip.heading * 1.8;
        let (lip, loft) = (*strip, &self.survey.tomb.rooms[&drop.from]);
        strip.height = LOFT_HEIGHT - SLAB;
        strip.dig(self, self.annex_length(loft));
        self.lock(way, strip);
        self.passage(way, strip);
        self.loft(loft, lip, (strip.at - lip.at).dot(lip.heading));

        // Under so low a roof he cannot jump high enough for the fall to kill him.
        let to = self.index(way.to);
        let brink = strip.at.with_y(lip.at.y + LOFT_HEIGHT);
        let shaft = Strip {
            is_smooth: true,
            near: to,
            floor: Floor::Of(to),
            height: brink.y - strip.at.y + LOFT_ROOM,
            ..*strip
        };
        shaft.layer(self, 2.6, 0.0..=shaft.height);
        self.cross(drop.id, [brink - strip.heading * 0.8, strip.ahead(1.8)]);
        *strip = Strip {
            at: strip.ahead(2.6),
            height: HEIGHT,
            ..*strip
        };
    }
}

pub fn output_of(trigger: Trigger) -> &'static str {
    match trigger {
        Trigger::Seal | Trigger::Weight | Trigger::Plate => "on",
        Trigger::Brazier => "burning",
        Trigger::Offering => "offered",
        Trigger::SphinxJar | Trigger::SphinxTorch | Trigger::SphinxHook => "answered",
        Trigger::Guardian => "named",
        Trigger::Leaf => "found",
    }
}
