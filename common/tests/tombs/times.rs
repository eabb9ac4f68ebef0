use common::tomb::{
    daily::Day,
    times::{Time, Times},
};

fn time(ticks: u32) -> Time {
    Time { ticks, deaths: 0 }
}

#[test]
fn only_a_better_time_replaces_the_best_and_a_wrong_clock_erases_nothing() {
    let home = tempfile::tempdir().unwrap();
    let add = |ticks, day| {
        Times::update(home.path(), |times| {
            times.add("tomb", time(ticks), Some(Day(day)))
        })
        .unwrap()
    };
    add(900, 100);
    add(700, 101);
    assert_eq!(add(800, 3).streak(Day(3)), 1);
    let times = Times::read(home.path()).unwrap();
    assert_eq!(times.best("tomb"), Some(time(700)));
    assert_eq!(
        [101, 102, 103].map(|today| times.streak(Day(today))),
        [2, 2, 0]
    );
}

#[test]
fn a_damaged_file_of_times_is_named_and_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let (path, damaged) = (
        home.path().join("times.ron"),
        "(version: 1, days: [100, 1o1])",
    );
    std::fs::write(&path, damaged).unwrap();
    let error = Times::update(home.path(), |times| times.add("tomb", time(1), None)).unwrap_err();
    assert!(error.to_string().contains("times.ron:1:"), "{error}");
    assert_eq!(std::fs::read_to_string(path).unwrap(), damaged);
}
