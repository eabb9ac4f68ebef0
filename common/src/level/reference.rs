//! The reference page of kinds and settings, written from their descriptions.

use super::{Ground, Item, Kind, Weather, kind::Page};
use crate::{
    id::Id,
    settings::Settings,
    signal::{Input, Output, Sense},
    wardrobe::Appearance,
};

pub fn markdown() -> String {
    let any_item = Item::new(Id::derived(""), super::kind::Start {});
    let mut page = String::from(
        "# Kinds and settings\n\n\
         `falcon reference` prints this page from the descriptions that the editors use. \
         A setting that a file leaves out has its default.\n",
    );
    page += &format!("\n## `ground`\n{}", table(&Ground::default()));
    page += &format!("\n## `weather`\n{}", table(&Weather::default()));
    page += &format!("\n## `boy`\n{}", table(&Appearance::default()));
    page += &format!(
        "\n## Every item\n\nA file gives the place as `at: (x, y, z)`.\n{}",
        table(&any_item)
    );
    for &palette_page in Page::ALL {
        page += &format!("\n## {}\n", palette_page.label());
        for kind in Kind::all()
            .iter()
            .filter(|kind| kind.about().page == palette_page)
        {
            let about = kind.about();
            page += &format!("\n### {}: `{}`\n\n{}\n", about.label, about.key, about.help);
            if kind.has_ports() {
                page += &format!("\n{}\n", ports(kind));
            }
            page += &table(kind);
        }
    }
    page
}

fn ports(kind: &Kind) -> String {
    let input = |input: &Input| match input.sense {
        Sense::Event => format!("`{}` (acts as a link comes on)", input.key),
        Sense::Level | Sense::Hold => format!("`{}`", input.key),
    };
    let output = |output: &Output| {
        format!(
            "`{}`{}",
            output.key,
            if output.is_pulse { " (pulse)" } else { "" }
        )
    };
    let sides = [
        (
            "Inputs",
            kind.inputs().iter().map(input).collect::<Vec<_>>(),
        ),
        ("Outputs", kind.outputs().iter().map(output).collect()),
    ];
    let sentences = sides.iter().filter(|(_, ports)| !ports.is_empty());
    sentences
        .map(|(side, ports)| format!("{side}: {}.", ports.join(", ")))
        .collect::<Vec<_>>()
        .join(" ")
}

fn table(settings: &dyn Settings) -> String {
    let rows: String = (settings.values().iter())
        .map(|(setting, default)| {
            format!(
                "| `{}` | {} | {default} | {} |\n",
                setting.key, setting.form, setting.help
            )
        })
        .collect();
    if rows.is_empty() {
        rows
    } else {
        format!("\n| Setting | Values | Default | Meaning |\n|---|---|---|---|\n{rows}")
    }
}
