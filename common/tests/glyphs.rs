use common::{
    document::Document,
    glyphs::{Field, Figure, Flow, Lexicon, Sign, Surround, Vignette, Writing},
    id::Id,
    level::{
        Header, Item, Level,
        kind::{Beast, Inscription, Name, Sphinx, Want},
    },
    settings::{Typed, Value},
};
use glam::{UVec2, Vec2, vec2};
use proptest::{prelude::*, test_runner::RngSeed};

/// What was written, in the Manuel de Codage.
fn spelled(text: &str) -> String {
    let writing = Writing::of(text);
    assert_eq!(writing.faults, [""; 0], "{text}");
    let squares = writing.groups.iter().flat_map(|group| &group.squares);
    let tier = |tier: &Vec<&Sign>| Vec::from_iter(tier.iter().map(|sign| &*sign.typed)).join("*");
    Vec::from_iter(squares.map(|square| Vec::from_iter(square.0.iter().map(tier)).join(":")))
        .join("-")
}

#[test]
fn every_sign_is_found_by_its_own_names_and_has_a_body_within_its_square() {
    for sign in Sign::all() {
        assert_eq!(Sign::find(&sign.number), Some(sign));
        assert_eq!(Sign::find(&sign.typed), Some(sign));
        assert!(sign.drawing.size.max_element() < 1.06, "{}", sign.number);
        let mut field = Field::new(UVec2::splat(72), 2.0);
        field.draw(&sign.drawing, Vec2::splat(2.0), 64.0);
        let inside = field.distances.iter().filter(|far| **far < 0.0).count();
        let share = inside as f32 / (sign.drawing.size * 64.0).element_product();
        assert!((0.1..0.98).contains(&share), "{}: {share}", sign.number);
    }
}

#[test]
fn every_listed_word_text_name_and_riddle_can_be_written() {
    let lexicon = Lexicon::get();
    for (word, signs) in &lexicon.words {
        assert_eq!(&spelled(word), signs, "{word}");
    }
    for (king, signs) in &lexicon.kings {
        assert_eq!(&spelled(&format!("<{king}>")), signs);
    }
    for (name, text) in &lexicon.texts {
        assert!(!spelled(&format!("@{name}")).is_empty());
        assert_eq!(Writing::of(&format!("@{name}")).translation, text.says);
    }
    for name in Name::all() {
        let writing = Writing::of_name(name);
        assert!(Vignette::layers(name.beast()).count() > Vignette::layers(Beast::OfName).count());
        let is_alike = |other: &Name| Writing::of_name(*other).groups == writing.groups;
        assert!(writing.faults.is_empty() && Name::all().filter(is_alike).eq([name]));
    }
    for choice in Want::CHOICES {
        let want = Want::from_value(Value::Choice(*choice)).unwrap();
        assert!(!spelled(want.riddle()).is_empty());
    }
}

#[test]
fn english_goes_by_dictionary_then_by_sound_and_digits_become_numerals() {
    for (text, signs) in [
        ("The suns", "ra:Z1"),
        ("shop", "S-wA-p"),
        ("bell", "b-i-rw"),
        ("fine", "f-i-n"),
        ("(Ned)", "n-i-d-A1"),
        ("trf", "t:r:f"),
        ("1,024", "xA-mD*mD-Z1*Z1:Z1*Z1"),
        ("G17 D21:N35", "m-r:n"),
        ("{Htp:t*p nb|every offering}", "Htp:t*p-nb"),
    ] {
        assert_eq!(spelled(text), signs, "{text}");
    }
    assert_eq!(spelled("“Zoë’s café…” – Æsir"), spelled("Zoes cafe Aesir"));
    assert_eq!(spelled("Zoe\u{308}"), spelled("Zoë"));
}

#[test]
fn names_are_surrounded_and_the_translation_has_no_marks() {
    let writing = Writing::of("<Khufu> and [Den] give {anx|life}.");
    let surrounds = writing.groups.iter().filter_map(|group| group.surround);
    assert!(surrounds.eq([Surround::Cartouche, Surround::Serekh]));
    assert_eq!(writing.translation, "Khufu and Den give life.");
}

#[test]
fn what_cannot_be_written_is_named() {
    for (text, named) in [
        ("sun 日", "“日”"),
        ("{anx-Q99}", "“Q99”"),
        ("G17 G999", "“G999”"),
        ("@ofering", "“@ofering”"),
        ("<Tut", "“<” has no “>”"),
        ("Tut]", "“]” closes nothing"),
        ("0 cats", "“0”"),
        ("99999999999", "“99999999999”"),
        ("the", "“the”"),
    ] {
        let faults = Writing::of(text).faults;
        assert!(faults.len() == 1 && faults[0].contains(named), "{faults:?}");
        let (text, riddle) = (text.to_owned(), text.to_owned());
        let kinds: [common::level::Kind; 2] = [
            Inscription {
                text,
                ..Default::default()
            }
            .into(),
            Sphinx {
                riddle,
                ..Default::default()
            }
            .into(),
        ];
        for kind in kinds {
            let level = Level::new(Header::default(), [Item::new(Id::derived("a"), kind)]);
            let problems = level.problems();
            assert!(problems.iter().any(|found| found.message.contains(named)));
        }
    }
}

#[test]
fn reading_from_the_right_is_the_mirror_image() {
    let (writing, size) = (Writing::of("@king"), vec2(2.0, 1.0));
    let [left, right] = [false, true].map(|from_right| {
        let flow = Flow {
            from_right,
            ..Flow::default()
        };
        writing.fitted(size, flow).marks
    });
    assert!(left[0].middle.x < 0.4);
    for (left, right) in left.iter().zip(right) {
        assert!(right.faces_right && (left.middle.x + right.middle.x - size.x).abs() < 1e-5);
    }
}

#[test]
fn filler_covers_a_long_wall_with_signs_of_the_usual_size() {
    let page = Writing::of("@filler").fitted(vec2(20.0, 2.0), Flow::default());
    assert!((0.2..0.3).contains(&page.square) && page.marks.len() > 500);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_stays_on_its_panel_with_every_sign_apart(
        text in r"([a-z ]{1,12}|[<>\[\](){}|:*@-]|[0-9]{1,4}|G17|@king|\PC){0,24}",
        width in 0.2_f32..40.0,
        height in 0.2_f32..20.0,
        [columns, from_right, ruled] in any::<[bool; 3]>(),
    ) {
        let (writing, size) = (Writing::of(&text), vec2(width, height));
        let mut marks = writing.fitted(size, Flow { columns, from_right, ruled }).marks;
        for mark in &marks {
            let out = (mark.middle - size / 2.0).abs() + mark.size / 2.0 - size / 2.0;
            prop_assert!(out.max_element() < 1e-3, "{mark:?}");
        }
        marks.retain(|mark| matches!(mark.figure, Figure::Sign(_)));
        let squares = writing.groups.iter().flat_map(|group| &group.squares);
        prop_assert_eq!(marks.len(), squares.flat_map(|square| &square.0).flatten().count());
        // The cobra bends round its neighbours.
        marks.retain(|mark| Sign::find("D").map(Figure::Sign) != Some(mark.figure));
        for (index, a) in marks.iter().enumerate() {
            for b in &marks[..index] {
                prop_assert!(((a.middle - b.middle).abs() - (a.size + b.size) / 2.0).max_element() > 0.0);
            }
        }
    }
}
