//! What the studio remembers between runs, in `studio.ron` in the library folder.

use std::path::{Path, PathBuf};

use common::store;
use egui_dock::DockState;
use serde::{Deserialize, Serialize};

use crate::shell::dock::{Tab, Workbench};

const MAX_RECENT: usize = 10;

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The latest first.
    pub recent: Vec<PathBuf>,
    pub snapping: Snapping,
    pub shows_links: bool,
    pub zoom: f32,
    layout: DockState<Tab>,
    tomb_layout: DockState<Tab>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Snapping {
    pub is_on: bool,
    pub metres: f32,
    pub degrees: f32,
}

impl Snapping {
    /// The steps in force, in metres and degrees; zero for none. Ctrl reverses the switch.
    pub fn steps(self, modifiers: egui::Modifiers) -> (f32, f32) {
        if self.is_on != modifiers.command {
            (self.metres, self.degrees)
        } else {
            (0.0, 0.0)
        }
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            recent: Vec::new(),
            snapping: Snapping {
                is_on: true,
                metres: 0.5,
                degrees: 15.0,
            },
            shows_links: true,
            zoom: 1.0,
            layout: Workbench::Level.standard_layout(),
            tomb_layout: Workbench::Tomb.standard_layout(),
        }
    }
}

impl Preferences {
    /// Nothing here is work, so a missing or damaged file just gives the defaults.
    pub fn load(home: &Path) -> Self {
        let text = std::fs::read_to_string(home.join("studio.ron")).unwrap_or_default();
        ron::from_str(&text).unwrap_or_default()
    }

    /// Writes them if they differ from `written`, the text of the last write.
    pub fn save(&self, home: &Path, written: &mut String) -> Result<(), store::StoreError> {
        match ron::to_string(self) {
            Ok(text) if text != *written => {
                *written = text;
                store::replace(&home.join("studio.ron"), written.as_bytes())
            }
            _ => Ok(()),
        }
    }

    pub fn layout(&mut self, workbench: Workbench) -> &mut DockState<Tab> {
        match workbench {
            Workbench::Level => &mut self.layout,
            Workbench::Tomb => &mut self.tomb_layout,
        }
    }

    pub fn note_recent(&mut self, path: &Path) {
        // A path that is not Unicode could not be stored.
        if path.to_str().is_some() {
            self.recent.retain(|recent| recent != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MAX_RECENT);
        }
    }
}
