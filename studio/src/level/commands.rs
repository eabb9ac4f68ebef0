//! What each command does to a level.

use common::{
    document::{Document, Edit, History, Refusal},
    level::Level,
};
use egui::Context;
use glam::Vec3;
use panels::Selection;

use super::{
    LevelEditor,
    viewport::{Tool, Transform},
};
use crate::{
    command::Command::{self, *},
    editor::{self, Shared},
    shell::dock::Tab,
};

impl LevelEditor {
    fn level(&self) -> &Level {
        self.open.desk.document()
    }

    pub(super) fn allows(&self, command: Command) -> bool {
        let selected = self.open.desk.selection().len();
        match command {
            _ if self.play.is_some() => command == Stop,
            Cut | Copy | Duplicate | Delete | Group | Ungroup | Hide | Lock | Settle => {
                selected > 0
            }
            QuarterTurn => selected > 0 || self.viewport.is_placing(),
            Rename => selected == 1,
            Paste | PasteInPlace | SelectAll | Add | ShowAll | Frame | Play | PlayFromHere => true,
            _ => Tool::of(command).is_some(),
        }
    }

    pub(super) fn obey(
        &mut self,
        command: Command,
        ctx: &Context,
        shared: &mut Shared,
    ) -> Result<(), Refusal> {
        // An earlier command of this frame may have changed the level.
        self.viewport.follow(&self.open.desk, &shared.engine.models);
        let selection = &self.open.desk.selection().clone();
        match command {
            Copy => ctx.copy_text(self.copied(selection).write()),
            Paste | PasteInPlace => {
                let copied = pasted_level((shared.engine.clipboard)())?;
                let offset = if command == Paste {
                    self.viewport.offset_to_here(&copied, shared.snapping)
                } else {
                    Vec3::ZERO
                };
                self.paste("Paste", &copied, offset)?;
            }
            Duplicate => {
                let offset = self.viewport.offset_beside(selection, shared.snapping);
                self.paste("Duplicate", &self.copied(selection), offset)?;
            }
            SelectAll => {
                let pickable = self
                    .open
                    .desk
                    .document()
                    .items()
                    .filter(|item| !item.hidden && !item.locked);
                self.requests.select(pickable.map(|item| item.id));
            }
            Rename => {
                shared.wanted_tab = Some(Tab::Outliner);
                self.open
                    .desk
                    .document()
                    .items_among(selection)
                    .for_each(|item| self.outliner.rename(item));
            }
            Group => {
                let name = unused_group_name(self.level());
                self.requests.apply(
                    self.level()
                        .modify("Group", selection, |item| item.group.clone_from(&name)),
                );
                self.outliner.rename_group(&name, selection.clone());
                shared.wanted_tab = Some(Tab::Outliner);
            }
            Add => {
                shared.palette.wants_search = true;
                shared.wanted_tab = Some(Tab::Palette);
            }
            QuarterTurn if self.viewport.is_placing() => self.viewport.turn_ghost(),
            Frame => self.viewport.frame(selection),
            Play | PlayFromHere => {
                self.open.desk.with_history(History::commit);
                // Otherwise Space would also press whatever was last used.
                ctx.memory_mut(|memory| memory.stop_text_input());
                shared.palette.chosen = None;
                shared.wanted_tab = Some(Tab::Viewport);
                self.play = Some(if command == Play {
                    editor::Play::FromTheStart
                } else {
                    self.viewport.play_here()
                });
            }
            Stop => self.play = None,
            _ => match Tool::of(command) {
                Some(tool) => {
                    shared.palette.chosen = None;
                    self.viewport.take_up(tool);
                }
                None => {
                    let edit = self.edit_for(command, ctx, selection)?;
                    self.requests.apply(edit);
                }
            },
        }
        Ok(())
    }

    fn edit_for(
        &self,
        command: Command,
        ctx: &Context,
        selection: &Selection,
    ) -> Result<Edit<Level>, Refusal> {
        let level = self.level();
        Ok(match command {
            Cut | Delete => {
                let ids = level.unlocked(selection)?;
                if command == Cut {
                    ctx.copy_text(self.copied(&ids).write());
                }
                level.delete(&ids)
            }
            Ungroup => level.modify("Ungroup", selection, |item| item.group.clear()),
            Hide => level.modify("Hide", selection, |item| item.hidden = true),
            ShowAll => {
                let hidden: Selection = level
                    .items()
                    .filter(|item| item.hidden)
                    .map(|item| item.id)
                    .collect();
                level.modify("Show", &hidden, |item| item.hidden = false)
            }
            Lock => {
                let lock = level.items_among(selection).any(|item| !item.locked);
                level.modify(if lock { "Lock" } else { "Unlock" }, selection, |item| {
                    item.locked = lock
                })
            }
            QuarterTurn => {
                Transform::of(level, &self.viewport.space().terrain, selection)?.turned(90.0)
            }
            Settle => self.viewport.space().settle(selection)?,
            _ => {
                return Err(Refusal(format!(
                    "{} does nothing to a level.",
                    command.label()
                )));
            }
        })
    }

    fn copied(&self, ids: &Selection) -> Level {
        self.viewport.space().copy(ids)
    }

    fn paste(&mut self, verb: &str, copied: &Level, offset: Vec3) -> Result<(), Refusal> {
        self.viewport
            .space()
            .paste(verb, copied, offset, &mut self.requests)
    }
}

fn pasted_level(clipboard: Option<String>) -> Result<Level, Refusal> {
    let text = clipboard
        .filter(|text| text.contains("items"))
        .ok_or_else(|| Refusal("Copy some items first.".into()))?;
    Level::read(text.as_bytes())
        .map_err(|error| Refusal(format!("The clipboard does not hold items: {error}")))
}

fn unused_group_name(level: &Level) -> String {
    let numbers = level
        .items()
        .filter_map(|item| item.group.strip_prefix("Group ")?.parse::<u32>().ok());
    format!("Group {}", u64::from(numbers.max().unwrap_or(0)) + 1)
}
