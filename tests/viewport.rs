//! Editing by pointing, in the real viewport.

use std::{fs, path::Path, sync::Arc};

use common::{
    level::{Item, Kind, Level, Link},
    settings::Settings,
};

use crate::window::{Desktop, Window, read};

pub const YARD: &str = r#"// A yard.
Level(
    version: 1,
    ground: (dune_height: 0),
    items: [
        (id: "block", kind: Block(width: 3, depth: 3), at: (-5, 0, 0)),
        (id: "crate", kind: Crate(), at: (-1, 0, 2)),
        (id: "door", kind: Door(), at: (1, 0, -4)),
        (id: "lever", kind: Lever(), at: (4, 0, 1)),
        (id: "start", kind: Start(), at: (0, 0, 6), turn: 180),
    ],
)
"#;

fn saved(studio: &mut Window, file: &Path, id: &str) -> Item {
    studio.press("ctrl+s");
    Item::clone(read::<Level>(file).item(id.parse().unwrap()).unwrap())
}

/// Drags a handle outwards, by a share of its distance from another point.
fn pull(studio: &mut Window, handle: &str, share: f64) {
    let (from, foot) = (studio.at(handle), studio.at("handle:foot"));
    studio.drag(
        from,
        [0, 1].map(|axis| from[axis] + (from[axis] - foot[axis]) * share),
    );
}

#[test]
fn each_drag_is_one_snapped_step_and_all_undo_to_the_same_bytes() {
    let desktop = Desktop::new();
    let file = desktop.file("yard.level.ron", YARD);
    let mut studio = desktop.studio(Some(&file));

    let (foot, top) = (
        studio.within("item:crate", [0.5, 0.75]),
        studio.within("item:block", [0.5, 0.3]),
    );
    studio.drag(foot, top);
    assert_eq!(
        saved(&mut studio, &file, "crate").at.y,
        1.0,
        "it sits on the block"
    );

    studio.click("item:door");
    pull(&mut studio, "handle:x", 1.0);
    let at = saved(&mut studio, &file, "door").at;
    assert!(
        at.x > 2.0 && at.x % 0.5 == 0.0 && (at.y, at.z) == (0.0, -4.0),
        "{at}"
    );

    studio.press("3");
    let face = studio.at("face:x");
    studio.drag(face, [face[0] + 40.0, face[1]]);
    let door = saved(&mut studio, &file, "door");
    let width = door.kind.number("width").unwrap();
    assert!(width > 3.5 && width % 0.5 == 0.0, "{width}");
    assert_eq!(door.at.x - width / 2.0, at.x - 1.5, "the other side stays");

    studio.press("2");
    studio.drag_between("handle:z", "handle:x");
    let turn = saved(&mut studio, &file, "door").turn;
    assert!(
        (30.0..=120.0).contains(&turn) && turn % 15.0 == 0.0,
        "{turn}"
    );

    for _ in 0..4 {
        studio.press("ctrl+z");
    }
    studio.press("ctrl+s");
    assert_eq!(fs::read_to_string(&file).unwrap(), YARD);
}

#[test]
fn a_pair_linked_by_pointing_pastes_into_another_document_wired_to_itself() {
    let desktop = Desktop::new();
    let file = desktop.file("yard.level.ron", YARD);
    let mut studio = desktop.studio(Some(&file));
    studio.click("item:lever");
    studio.press("l");
    studio.click("item:door");
    assert_eq!(
        saved(&mut studio, &file, "door").links,
        [Link::new("lever".parse().unwrap(), "on", "open")]
    );

    let (door, lever) = (studio.rect("item:door"), studio.rect("item:lever"));
    studio.drag(
        [lever[2] + 60.0, lever[3] + 4.0],
        [door[0].midpoint(door[2]) - 8.0, door[1]],
    );
    assert_eq!(
        studio.report()["selection"],
        serde_json::json!(["door", "lever"])
    );
    for key in ["ctrl+c", "ctrl+n", "ctrl+shift+v", "ctrl+s"] {
        studio.press(key);
    }
    let copies = studio.selection();
    studio.rect("picker:name");
    studio.enter("other");

    let other: Level = read(&desktop.home.path().join("other.level.ron"));
    let sources: Vec<_> = other
        .items()
        .flat_map(|item| &item.links)
        .map(|link| link.from)
        .collect();
    assert!(copies.len() == 2 && sources.len() == 1 && copies.contains(&sources[0]));
    assert!(copies.iter().all(|id| !YARD.contains(&format!("{id:?}"))));
}

#[test]
fn a_drag_of_the_brush_paints_one_stroke_and_a_rivers_point_is_dragged() {
    let desktop = Desktop::new();
    let river = r#"(id: "river", kind: River(course: [(0, 0, 5)], width: 2), at: (7, 0, -4)),"#;
    let file = desktop.file(
        "yard.level.ron",
        &YARD.replace("items: [", &format!("items: [{river}")),
    );
    let mut studio = desktop.studio(Some(&file));

    studio.click("outliner:river");
    let (point, to) = (
        studio.at("route:point:0"),
        studio.within("item:start", [2.0, 1.0]),
    );
    studio.drag(point, to);
    let course = saved(&mut studio, &file, "river").kind;
    assert!(
        matches!(&course, Kind::River(river) if river.course[0].x < -3.0),
        "{course:?}"
    );

    studio.click("search:Search things");
    studio.enter("ground paint");
    studio.set("width", "1");
    studio.drag_between("item:crate", "item:lever");
    studio.press("ctrl+s");
    let paints = || -> Vec<_> {
        let level = read::<Level>(&file);
        let paint = |item: &Arc<Item>| match &item.kind {
            Kind::Paint(paint) => Some((paint.width, paint.stroke.is_empty())),
            _ => None,
        };
        level.items().filter_map(paint).collect()
    };
    assert_eq!(paints(), [(1.0, false)]);
    studio.press("ctrl+z");
    studio.press("ctrl+s");
    assert_eq!(paints(), []);
}
