use std::fs::{self, File};

use common::{
    level::Level,
    store::{self, StoreError},
    text::MAX_FILE_BYTES,
};

#[test]
fn saves_and_opens_under_any_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Ярлык é 城/-a $b.level.ron");
    let level = Level::starter();
    let stamp = store::save(&path, &level, None).unwrap();
    assert_eq!(store::open(&path).unwrap(), (level, stamp));
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn never_replaces_a_file_that_it_did_not_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.level.ron");
    let stamp = store::save(&path, &Level::starter(), None).unwrap();
    fs::write(&path, "<<<<<<< theirs").unwrap();
    for expected in [Some(stamp), None] {
        assert!(matches!(
            store::save(&path, &Level::starter(), expected),
            Err(StoreError::Changed { .. })
        ));
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), "<<<<<<< theirs");
}

#[test]
fn refuses_a_file_past_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.level.ron");
    File::create(&path)
        .unwrap()
        .set_len(MAX_FILE_BYTES as u64 + 1)
        .unwrap();
    assert!(
        store::open::<Level>(&path)
            .unwrap_err()
            .to_string()
            .contains("64 MB")
    );
}

#[cfg(unix)]
#[test]
fn saves_through_a_symbolic_link() {
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (
        folder.path().join("real.level.ron"),
        folder.path().join("link.level.ron"),
    );
    let stamp = store::save(&real, &Level::default(), None).unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    let level = Level::starter();
    store::save(&link, &level, Some(stamp)).unwrap();
    assert_eq!(store::open::<Level>(&real).unwrap().0, level);
}
