//! The icon font, and the icons of things that `common` knows only by name.

use common::{level::Kind, problem::Severity};
use egui::Color32;
pub use egui_phosphor::regular::*;

use crate::theme;

pub fn of_kind(kind: &Kind) -> &'static str {
    static BY_NAME: std::sync::LazyLock<std::collections::HashMap<&str, &str>> =
        std::sync::LazyLock::new(|| ICONS.iter().copied().collect());
    BY_NAME.get(kind.about().icon).unwrap_or(&QUESTION)
}

pub fn of_severity(severity: Severity) -> (&'static str, Color32) {
    match severity {
        Severity::Error => (X_CIRCLE, theme::ERROR),
        Severity::Warning => (WARNING, theme::WARNING),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_names_an_icon_in_the_font() {
        for kind in Kind::all() {
            assert_ne!(of_kind(&kind), QUESTION, "{}", kind.about().key);
        }
    }
}
