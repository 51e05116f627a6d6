//! What an author would expect to work does, or says how.

use crate::common::{pictures, scene, still};
use crate::{assert_says, load, refusal_of, text_of};

#[test]
fn a_guard_protects_dice_that_are_rolled_at_birth() {
    assert!(still(&load("guard-at-birth", &[])) == still(&scene("[chick]", &[])));
    let chain =
        "[[bodies]]\ncount = 3\npos = '[100 + 90 * i, 200]'\nsize = 'if(i > 0, random(body[i - 1].size) * 0 + 30, 40)'";
    assert!(still(&scene(chain, &[])) == still(&scene(chain, &["bodies.body.size='if(i > 0, 30, 40)'"])));
    let later = text_of("guard-at-birth").replace("rate = 0", "rate = 1");
    assert_says(&refusal_of(&later), &["had no value then", "once("]);
}

#[test]
fn text_in_a_formula_may_have_either_quotes() {
    assert!(still(&load("quotes-in-text", &[])) == still(&load("quotes-in-text", &["draw.text.text='a: b'"])));
    let [braces, plain] = [r#"{if(true, "it's }", "")}"#, "it's }}"]
        .map(|text| still(&scene(&format!("draw = [{{ type = 'text', text = '''{text}''' }}]"), &[])));
    assert!(braces == plain);
}

#[test]
fn a_condition_may_be_a_span_of_frames() {
    let shown = |when: &str| {
        pictures(&scene(&format!("size = [30, 30]\nframes = 9\ndraw = [{{ type = 'circle', when = {when} }}]"), &[]))
    };
    assert!(shown("'3..5'") == shown("'frame >= 3 and frame <= 5'"));
    assert!(shown("[1, '7..9']") == shown("'frame == 1 or frame >= 7'"));
    assert_says(&refusal_of("draw = [{ type = 'circle', when = '3..5 and true' }]"), &["frame >= 10 and frame <= 50"]);
}
