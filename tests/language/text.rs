//! Maths, markup, the decimal mark, and the places of text and labels.

use image::RgbaImage;

use crate::common::{pictures, scene, still};
use crate::error_of;

const PAGE: &str = "size = [420, 140]\nbackground = 255\n";

/// A scene of one black text. `top` has more keys for the scene, and `keys` for the text.
fn text_scene(text: &str, top: &str, keys: &str) -> String {
    let frames = if top.contains("frames") { "" } else { "frames = 1" };
    let pos = if keys.contains("pos") { "" } else { "pos = [20, 80]" };
    format!("{PAGE}{frames}\n{top}\n[[draw]]\ntype = 'text'\nsize = 24\nfill = 0\ntext = '''{text}'''\n{pos}\n{keys}")
}

#[track_caller]
fn styled(text: &str, top: &str, keys: &str) -> RgbaImage {
    still(&scene(&text_scene(text, top, keys), &[]))
}

#[track_caller]
fn written(text: &str) -> RgbaImage {
    styled(text, "", "")
}

#[track_caller]
fn marked_up(text: &str) -> RgbaImage {
    styled(text, "", "markup = true")
}

/// The left, top, right and bottom of the pixels that pass a test.
fn bounds_of(picture: &RgbaImage, is_wanted: fn([u8; 4]) -> bool) -> [i64; 4] {
    let wanted = picture.enumerate_pixels().filter(|(_, _, pixel)| is_wanted(pixel.0));
    wanted.fold([i64::MAX, i64::MAX, 0, 0], |[left, top, right, bottom], (x, y, _)| {
        [left.min(x.into()), top.min(y.into()), right.max(x.into()), bottom.max(y.into())]
    })
}

fn ink(picture: &RgbaImage) -> [i64; 4] {
    bounds_of(picture, |pixel| pixel[1] < 160)
}

fn is_red(pixel: [u8; 4]) -> bool {
    pixel[0] > 200 && pixel[1] < 128
}

#[test]
fn a_dollar_that_opens_or_closes_no_maths_is_a_dollar_sign() {
    for text in ["$5 or $10", "5$ or 6$", "$ x$", "$x $", "$x$5", "US$", "$$$", "${frame} and ${frame}"] {
        assert!(written(text) == written(&text.replace('$', "\\$")), "{text}");
    }
    assert!(written("$x$") != written("\\$x\\$"));
    assert!(written("$5, or $x$") == written("\\$5, or $x$"));
}

#[test]
fn a_formula_is_displayed_if_it_has_a_line_to_itself_or_doubled_dollars() {
    let height = |text: &str| {
        let [_, top, _, bottom] = ink(&written(text));
        bottom - top
    };
    assert!(height("$\\frac12$") > height("a $\\frac12$") + 15);
    assert_eq!(height("$\\frac12$"), height("a $$\\frac12$$"));
}

#[test]
fn a_live_value_looks_like_the_same_number_typed() {
    for (live, typed) in
        [("$x = \\val{frame * 12.5:.1} + y$", "$x = 12.5 + y$"), ("$\\frac{\\val{-frame}}2$", "$\\frac{-1}2$")]
    {
        let gaps = ink(&written(live)).into_iter().zip(ink(&written(typed))).map(|(a, b)| (a - b).abs());
        assert!(gaps.max() <= Some(1), "{live}");
    }
}

#[test]
fn a_live_text_is_never_read_as_tex() {
    assert!(written("$\\val{'a^b'}$") != written("$\\text{a}^b$"));
    assert!(written("$\\val{'}{'}$") == written("$\\val{\"}{\"}$"));
}

#[test]
fn nothing_in_live_maths_moves_as_its_number_gains_digits_or_a_sign() {
    let formula =
        "$\\textcolor{red}{v} = \\frac{\\val{frame * 9.7 - 30:.1}}{\\textcolor{red}{2}} + \\textcolor{red}{k}$";
    let centred = text_scene(formula, "frames = 20", "pos = [210, 80]\nalign = 'center'");
    let label =
        format!("{PAGE}frames = 20\n[[draw]]\ntype = 'brace'\nfrom = [9, 120]\nto = [400, 120]\nlabel = '{formula}'");
    for text in [centred, label] {
        let all = pictures(&scene(&text, &[]));
        let red = |picture: &RgbaImage| picture.pixels().map(|pixel| is_red(pixel.0)).collect::<Vec<_>>();
        assert!(red(&all[0]).contains(&true) && all[0] != all[1]);
        assert!(all.iter().all(|picture| red(picture) == red(&all[0])), "{text}");
        assert!(still(&scene(&text, &["output.frame=4"])) == all[3]);
    }
}

#[test]
fn each_member_keeps_room_for_its_own_numbers_only() {
    let numbered = |count: u32| {
        let keys = format!("pos = '[40, 60 + 900 * n]'\nalign = 'center'\ncount = {count}");
        styled("$\\val{n}$", "", &keys)
    };
    assert!(numbered(1) == numbered(12));
}

#[test]
fn words_of_other_scripts_take_their_own_room_in_maths() {
    for words in ["шжщ", "가나다", "שלום"] {
        let alone = ink(&written(&format!("$\\text{{{words}}}$")));
        let followed = written(&format!("$\\text{{{words}}}\\textcolor{{red}}{{H}}$"));
        assert!((0..6).contains(&(bounds_of(&followed, is_red)[0] - alone[2])), "{words}");
    }
    assert!(written("$\\textbf{сила}$") != written("$\\text{сила}$"));
}

#[test]
fn a_subscript_tucks_under_a_vector_as_under_its_letter() {
    let [plain, vector] = ["F", "\\vec F"].map(|base| written(&format!("${base}_{{\\textcolor{{red}}{{g}}}}$")));
    assert!((bounds_of(&plain, is_red)[0] - bounds_of(&vector, is_red)[0]).abs() <= 1);
}

#[test]
fn maths_takes_its_colours_from_formulas() {
    assert!(written("$\\textcolor{if(frame > 0, 'red', 'blue')}{x}$") == written("$\\textcolor{#f00}{x}$"));
    assert!(written("$\\textcolor{red}{x}$") != written("$x$"));
}

#[test]
fn tall_maths_moves_the_lines_apart() {
    let picture = styled("$\\textcolor{red}{\\frac{a}{g}}$\n$\\frac{b}{c}$", "", "pos = [20, 4]\nvalign = 'top'");
    assert!(bounds_of(&picture, is_red)[3] < bounds_of(&picture, |pixel| pixel[0] < 128)[1]);
    assert!((3..=6).contains(&ink(&picture)[1]));
}

#[test]
fn a_caption_makes_room_for_tall_maths() {
    let captioned = |caption: &str| {
        still(&scene(&format!("{PAGE}frames = 1\n[chick]\nfill = 255\n[[panels]]\ncaption = '{caption}'"), &[]))
    };
    let tall = captioned("$\\textcolor{red}{\\int_0^1 \\frac{a}{b}}$");
    let [_, top, _, bottom] = bounds_of(&tall, is_red);
    assert!(tall.height() > captioned("a").height() + 15);
    assert!(top > 140 && bottom < i64::from(tall.height()) - 4);
}

#[test]
fn markup_gives_the_letters_that_the_keys_give() {
    for (markup, key) in [("**Ag я가**", "bold"), ("*Ag я가*", "italic"), ("`Ag я가`", "mono")] {
        assert!(marked_up(markup) == styled("Ag я가", "", &format!("{key} = true")), "{markup}");
        assert!(marked_up(markup) != written("Ag я가") && marked_up(markup) != written(markup));
    }
    assert!(marked_up("**{frame}**") == styled("1", "", "bold = true"));
    assert!(marked_up("`a*b*$c$ {frame}`") == styled("a*b*\\$c\\$ 1", "", "mono = true"));
}

#[test]
fn signs_that_pair_with_none_are_not_markup() {
    for text in ["2 * 3 * 4", "a*", "**a", "it`s", "*****", "$a*b*c$"] {
        assert!(marked_up(text) == written(text), "{text}");
    }
    assert!(marked_up("\\*a\\* \\`b\\`") == written("*a* `b`"));
}

#[test]
fn defaults_turn_markup_on_for_one_type_or_for_all() {
    for defaults in ["defaults.markup = true", "defaults.text.markup = true"] {
        assert!(styled("*a*", defaults, "") == marked_up("*a*"));
        assert!(styled("*a*", defaults, "markup = false") == written("*a*"));
    }
    let others = "frames = 1\ndraw = [{ type = 'line', to = [9, 9], label = '*a*' }]\npanels = [{ caption = '*b*' }]";
    let [off, line, all] = ["defaults.markup=false", "defaults.line.markup=true", "defaults.markup=true"]
        .map(|key| still(&scene(others, &[key])));
    assert!(off != line && line != all);
}

#[test]
fn the_decimal_mark_follows_the_language() {
    let marks = "decimal = { en = '.', ru = ',' }";
    for (lang, expected) in [("en", "3.14 (0.50, 2) 1.5"), ("ru", "3,14 (0,50; 2) 1.5"), ("ko", "3.14 (0.50, 2) 1.5")] {
        assert!(styled("{pi} {[0.5, 2]} 1.5", &format!("{marks}\nlang = '{lang}'"), "") == written(expected), "{lang}");
    }
    assert!(styled("$9,81$", "decimal = ','", "") == written("$9{,}81$"));
    assert_eq!(ink(&styled("$\\val{9.81}$", "decimal = ','", "")), ink(&written("$9{,}81$")));
}

#[test]
fn text_scale_is_the_same_as_a_larger_size_for_each_text() {
    let figure = |scale: f64, size: f64| {
        let draw = format!(
            "draw = [{{ type = 'text', text = 'a', size = {size} }}, \
            {{ type = 'arrow', vector = [0, 50], label = '$v$', label_size = {size} }}]"
        );
        let top = format!("{PAGE}frames = 1\ntext_scale = {scale}\ndefaults.caption.size = {size}");
        still(&scene(&format!("{top}\n{draw}\npanels = [{{ caption = 'b' }}]"), &[]))
    };
    assert!(figure(1.5, 12.0) == figure(1.0, 18.0) && figure(1.5, 12.0) != figure(1.0, 12.0));
}

#[test]
fn a_text_wraps_within_its_width_and_keeps_its_emphasis() {
    let keys = "pos = [20, 30]\nmarkup = true";
    let wrapped = styled("one **two three** four $x$-axis", "", &format!("{keys}\nwidth = 115"));
    assert!(wrapped == styled("one **two**\n**three** four\n$x$-axis", "", keys));
}

#[test]
fn valign_brings_that_height_of_a_text_to_its_pos() {
    let ink_at = |valign: &str| ink(&styled("HH\nHg", "", &format!("pos = [20, 70]\nvalign = '{valign}'")));
    assert!((69..=72).contains(&ink_at("top")[1]));
    assert!((68..=71).contains(&ink_at("bottom")[3]));
    let [_, top, _, bottom] = ink(&styled("HH\nHH", "", "pos = [20, 70]\nvalign = 'middle'"));
    assert!((top + bottom - 140).abs() <= 2);
}

#[test]
fn an_angle_turns_a_shape_clockwise_about_its_pos() {
    let turned = |keys: &str| {
        let shape = format!("[[draw]]\npos = [100, 50]\nsize = [60, 20]\nangle = 'pi / 2'\nfill = 0\n{keys}");
        ink(&still(&scene(&format!("{PAGE}frames = 1\n{shape}"), &[])))
    };
    assert_eq!(turned("type = 'rect'"), [80, 50, 99, 109]);
    assert_eq!(turned("type = 'circle'"), [90, 20, 109, 79]);
}

/// The bounds of the red label of a shape that runs from (120, 70) to (300, 70).
fn label_of(shape: &str, keys: &str) -> [i64; 4] {
    let label = "label = '$\\textcolor{red}{HHH}$'";
    let draw = format!("[[draw]]\ntype = '{shape}'\nfrom = [120, 70]\nto = [300, 70]\nstroke = 0\n{label}\n{keys}");
    bounds_of(&still(&scene(&format!("{PAGE}frames = 1\n{draw}"), &[])), is_red)
}

#[test]
fn a_label_stands_where_it_is_told() {
    for shape in ["arrow", "line", "dimension", "brace"] {
        assert!(label_of(shape, "label_at = 'left'")[3] < 70, "{shape}");
        assert!(label_of(shape, "label_at = 'right'")[1] > 66, "{shape}");
    }
    assert!(label_of("arrow", "label_at = 'tip'")[0] > 300);
}

#[test]
fn a_brace_and_a_dimension_have_their_labels_on_the_side_of_their_offset() {
    for shape in ["brace", "dimension"] {
        let [left, _, right, bottom] = label_of(shape, "offset = 20");
        assert!(bottom < 50 && (left + right - 420).abs() <= 3, "{shape}");
        assert!(label_of(shape, "offset = -20")[1] > 90, "{shape}");
    }
}

#[test]
fn a_label_along_a_line_is_never_upside_down() {
    let along = |from: &str, to: &str| {
        let line = format!("{{ type = 'line', from = {from}, to = {to}, label = 'Label', label_at = 'along' }}");
        still(&scene(&format!("{PAGE}frames = 1\ndraw = [{line}]"), &[]))
    };
    for [from, to] in [["[100, 30]", "[300, 110]"], ["[200, 10]", "[200, 130]"]] {
        assert!(crate::common::psnr(&along(from, to), &along(to, from)) > 50.0, "{from} {to}");
    }
}

#[test]
fn a_short_arrow_can_be_seen_and_ends_where_its_vector_does() {
    let arrow = "draw = [{ type = 'arrow', from = [100, 70], vector = [2, 0], stroke = 0 }]";
    let [left, top, right, bottom] = ink(&still(&scene(&format!("{PAGE}frames = 1\n{arrow}"), &[])));
    assert!(right - left >= 4 && bottom - top >= 3 && (100..=102).contains(&right));
}

#[test]
fn an_arrow_shows_on_a_body_of_its_own_colour() {
    for from in ["on = 'chick'", "from = 'chick.pos'"] {
        let body = format!("{PAGE}frames = 1\nchick = {{ look = 'circle', size = 90, fill = 'navy' }}");
        let arrow = format!("draw = [{{ type = 'arrow', {from}, vector = [30, 0], stroke = 'navy' }}]");
        assert!(still(&scene(&format!("{body}\n{arrow}"), &[])) != still(&scene(&body, &[])), "{from}");
    }
}

#[test]
fn a_title_and_a_description_read_their_maths_as_plain_text() {
    for (tex, reading) in [
        ("$F_g = \\frac{G m_1 m_2}{r^2}$", "F_g = (Gm_1 m_2)/r^2"),
        ("{at} $\\theta = -30^\\circ$, \\$5", "{at} θ = −30°, $5"),
        ("$\\vec F_\\text{тр} \\cdot \\sqrt{x + 1} \\sin\\alpha$", "F\u{20d7}_тр ⋅ √(x + 1) sin α"),
    ] {
        let scene = scene(&format!("title = '{tex}'\ndescription = '{tex}'\n[chick]"), &[]);
        assert_eq!([scene.title(), scene.description()], [Some(reading); 2]);
    }
}

#[test]
fn maths_that_is_too_long_too_deep_or_endless_is_refused() {
    let deep = format!("{}x{}", "\\sqrt{".repeat(1000), "}".repeat(1000));
    for (tex, cause) in [("x".repeat(10_001), "past the limit"), (deep, "limit"), ("\\def\\a{\\a\\a}\\a".into(), "TeX")]
    {
        assert!(error_of(&text_scene(&format!("${tex}$"), "", "")).contains(cause), "{cause}");
    }
}

#[test]
fn a_shape_that_has_faded_out_leaves_no_label() {
    for shape in ["type = 'arc', to = 1", "type = 'arrow', to = [9, 9]", "type = 'brace', to = [9, 9]"] {
        let with = |more: &str| still(&scene(&format!("frames = 1\nchick.pos = [30, 350]\n{more}"), &[]));
        assert!(with(&format!("draw = [{{ {shape}, label = 'a', alpha = 0 }}]")) == with(""), "{shape}");
    }
}

#[test]
fn a_variable_may_have_the_name_of_a_newer_setting() {
    assert!(styled("{decimal}", "vars = { decimal = 1.5, text_scale = 3, blocks = 2 }", "") == written("1.50"));
}

#[test]
fn a_label_that_is_told_a_side_survives_its_shape_turning_over() {
    let brace = "type = 'brace', from = [9, 70], to = [99, 70], offset = 'if(frame % 2 == 0, 9, -9)', label = 'a', label_at = 'left'";
    let crowding = "type = 'text', text = 'HHHHHH', pos = [30, 75]";
    let all = pictures(&scene(&format!("{PAGE}frames = 4\ndraw = [{{ {brace} }}, {{ {crowding} }}]"), &[]));
    assert!(all[0] != all[1]);
}

#[test]
fn a_huge_number_has_an_exponent() {
    assert!(written("{5.97e24} {-6.022e23:.1} {1e21}") == written("5.97e24 −6.0e23 1e21"));
}

#[test]
fn empty_braces_may_open_maths() {
    assert!(written("${}^{14}C$") == written("$\\,\\!{}^{14}C$"));
}

#[test]
fn the_label_of_a_measure_at_the_edge_goes_inside() {
    for shape in ["brace", "dimension"] {
        assert!(label_of(shape, "offset = 56")[1] > 14, "{shape}");
    }
}

#[test]
fn a_square_mark_is_round_while_its_angle_is_not_right() {
    let arc = |keys: &str| {
        pictures(&scene(
            &format!("frames = 2\ndraw = [{{ type = 'arc', radius = 40, to = 'frame * pi / 4', {keys} }}]"),
            &[],
        ))
    };
    let [square, round] = ["square = true", "square = false"].map(arc);
    assert!(square[0] == round[0] && square[1] != round[1]);
}
