//! Text in every script.

use chickrender::{Format, Scene};
use image::RgbaImage;
use image::imageops::crop_imm;
use skrifa::{FontRef, MetadataProvider};

use crate::common::pdf::PdfFile;
use crate::common::{self, Sandbox, pictures, repo, still};
use crate::load;

const INTER: &str = "/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf";
const LOHIT: &str = "/usr/share/fonts/truetype/lohit-devanagari/Lohit-Devanagari.ttf";
const MICRO_HEI: &str = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";
const THAI: &str = "/usr/share/fonts/truetype/noto/NotoSansThai-Regular.ttf";
const BITMAP_EMOJI: &str = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf";

fn built_in(name: &str) -> String {
    repo("assets/fonts").join(name).to_str().unwrap().to_owned()
}

fn fonts(files: &[&str]) -> String {
    format!("fonts = {files:?}")
}

/// A scene of one black text. `top` has more keys for the scene, and `keys` for the text.
fn text_scene(text: &str, top: &str, keys: &str) -> String {
    let fill = if keys.contains("fill") { "" } else { "fill = 0" };
    let draw = format!("[[draw]]\ntype = 'text'\npos = [20, 80]\nsize = 48\ntext = '''{text}'''\n{fill}\n{keys}");
    format!("size = [640, 120]\nframes = 1\nbackground = 'white'\n{top}\n{draw}")
}

#[track_caller]
fn styled(text: &str, top: &str, keys: &str) -> RgbaImage {
    still(&common::scene(&text_scene(text, top, keys), &[]))
}

#[track_caller]
fn written(text: &str) -> RgbaImage {
    styled(text, "", "")
}

/// Characters in just this order from left to right, whatever their script.
fn as_spelt(text: &str) -> RgbaImage {
    written(&format!("\u{202d}{text}\u{202c}"))
}

fn caption_scene(text: &str, width: u32, top: &str) -> Scene {
    let panel = format!("[[panels]]\ncaption = '''{text}'''");
    let dot = "[[draw]]\ntype = 'circle'\npos = [5, 5]\nradius = 2";
    common::scene(&format!("size = [{width}, 20]\nframes = 1\nbackground = 'white'\n{top}\n{dot}\n{panel}"), &[])
}

#[track_caller]
fn caption(text: &str, width: u32) -> RgbaImage {
    still(&caption_scene(text, width, ""))
}

#[track_caller]
fn refusal(text: &str, top: &str) -> String {
    common::loader(&[]).parse(&text_scene(text, top, "")).err().expect("it is refused").to_string()
}

fn ink(picture: &RgbaImage) -> f64 {
    picture.pixels().map(|pixel| f64::from(255 - pixel[1]) / 255.0).sum()
}

/// The left, top, right and bottom of each stretch of rows that has ink, from the top.
fn bands(picture: &RgbaImage) -> Vec<[u32; 4]> {
    let mut bands: Vec<[u32; 4]> = Vec::new();
    for (x, y, _) in picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[1] < 200) {
        match bands.last_mut().filter(|band| y <= band[3] + 1) {
            Some(band) => *band = [band[0].min(x), band[1], band[2].max(x), y],
            None => bands.push([x, y, x, y]),
        }
    }
    bands
}

/// The same but for rounding, since a glyph's place is a sum that depends on where its run starts.
#[track_caller]
fn assert_alike(a: &RgbaImage, b: &RgbaImage, what: &str) {
    assert_eq!(a.dimensions(), b.dimensions(), "{what}");
    assert!(a.iter().zip(b.iter()).all(|(a, b)| a.abs_diff(*b) <= 2), "{what}");
}

#[test]
fn an_accent_stands_over_its_letter_and_clears_it() {
    let letters = ["v", "F", "N", "R", "W", "θ", "ω", "Ω", "Ж", "0", "7", "ㅁ"];
    for (letter, accent) in letters.iter().flat_map(|letter| ["\u{20d7}", "\u{307}", "\u{308}"].map(|it| (letter, it)))
    {
        for keys in ["", "bold = true"] {
            let text = format!("{letter}{accent}");
            let [above, below] = bands(&styled(&text, "", keys))[..] else {
                panic!("{text} is not in two parts: {keys}")
            };
            let offset = (above[0] + above[2]).abs_diff(below[0] + below[2]) / 2;
            assert!(offset <= 4, "the accent of {text} is {offset} pixels aside: {keys}");
        }
    }
}

#[test]
fn accents_stack() {
    assert_eq!(bands(&written("F\u{20d7}\u{307}")).len(), 3);
}

#[test]
fn a_letter_and_its_accent_come_from_one_font() {
    let from_dejavu = styled("F\u{20d7}", &fonts(&[&built_in("DejaVuSans.ttf")]), "");
    assert_alike(&written("F\u{20d7}"), &from_dejavu, "F with an arrow");
}

#[test]
fn right_to_left_text_is_in_the_order_of_unicode() {
    for (text, from_the_left) in [
        ("שלום עולם", "םלוע םולש"),
        ("מהירות 12.5 מטר", "רטמ 12.5 תוריהמ"),
        ("ניקוד: {frame + 41}", "42 :דוקינ"),
        ("כוח (F) גדול!", "!לודג (F) חוכ"),
        ("כוח [גדול]", "[לודג] חוכ"),
        ("v = שלום עולם.", "v = םלוע םולש."),
        ("\u{200f}v = שלום", "םולש = v"),
        ("גובה \u{2212}3 מטר", "רטמ \u{2212}3 הבוג"),
        ("גובה \u{2007}3 מטר", "רטמ \u{2007}3 הבוג"),
    ] {
        assert_alike(&written(text), &as_spelt(from_the_left), text);
    }
    // Each letter alone has no order to get wrong.
    let first = bands(&written("ם"))[0];
    let left_end = |picture: &RgbaImage| crop_imm(picture, 0, 0, first[2], 120).to_image();
    assert_alike(&left_end(&written("שלום 1 עולם")), &left_end(&written("ם")), "the last letter is on the left");
}

#[test]
fn arabic_joins_and_keeps_its_own_spaces() {
    let dejavu = fonts(&[&built_in("DejaVuSans.ttf")]);
    assert_alike(&written("سرعة (الكرة)"), &styled("سرعة (الكرة)", &dejavu, ""), "spaces and brackets");
    assert_alike(&written("بب 12 تت"), &as_spelt("\u{fe96}\u{fe97} 12 \u{fe90}\u{fe91}"), "joined forms");
    assert_alike(&written("ب\u{200c}ب"), &as_spelt("\u{fe8f}\u{fe8f}"), "a non-joiner");
}

#[test]
fn each_paragraph_of_the_bidi_scene_has_its_own_direction() {
    let lines = ["םלוע םולש", "רטמ 12 תוריהמ", "سرعة الكرة", "السرعة 12 متر", "5 :דוקינ"];
    let lines = lines.map(|line| if line.contains('ر') { line.to_owned() } else { format!("\u{202d}{line}") });
    let source = std::fs::read_to_string(repo("tests/faults/scenes/bidi.toml")).unwrap();
    let spelt = format!("{}text = '''{}'''", source.split("text = ").next().unwrap(), lines.join("\n"));
    assert_alike(&still(&load("bidi", &[])), &still(&common::scene(&spelt, &[])), "bidi");
}

#[test]
fn a_wrapped_line_keeps_the_direction_of_its_paragraph() {
    let wrapped = caption("שלום עולם גדול gravity מושך.", 140);
    assert_alike(&wrapped, &caption("\u{202d}לודג םלוע םולש\n\u{202d}.ךשומ gravity", 140), "the second line");
}

#[test]
fn ignorable_characters_need_no_font_and_take_no_room() {
    for letter in
        ['\u{ad}', '\u{34f}', '\u{61c}', '\u{200b}', '\u{200d}', '\u{2060}', '\u{2066}', '\u{feff}', '\u{e0001}']
    {
        assert_alike(&written(&format!("ab{letter}cd")), &written("abcd"), &letter.escape_unicode().to_string());
    }
}

#[test]
fn letters_have_the_forms_of_the_language() {
    let dejavu = fonts(&[&built_in("DejaVuSans.ttf")]);
    let serbian = styled("б", &format!("{dejavu}\nlang = 'sr'"), "");
    assert!(serbian != styled("б", &format!("{dejavu}\nlang = 'ru'"), ""));
    let after_latin = |lang: &str| styled("a б", &format!("{dejavu}\nlang = '{lang}'"), "");
    assert!(after_latin("sr") != after_latin("ru"));
    let in_its_first = text_scene("б", &dejavu, "").replace("'''б'''", "{ sr = 'б', ru = 'б' }");
    assert!(still(&common::scene(&in_its_first, &[])) == serbian);
}

#[test]
#[ignore = "needs fonts-lohit-deva; .ci/run installs it and runs this"]
fn devanagari_is_the_same_after_latin() {
    let lohit = fonts(&[LOHIT]);
    let right_aligned =
        |text| still(&common::scene(&text_scene(text, &lohit, "align = 'right'").replace("[20,", "[600,"), &[]));
    let alone = right_aligned("स्थिति");
    let left = bands(&alone).iter().map(|band| band[0]).min().unwrap();
    let word = |picture: &RgbaImage| crop_imm(picture, left, 0, 640 - left, 120).to_image();
    assert_alike(&word(&right_aligned("v = स्थिति")), &word(&alone), "after Latin");
}

#[test]
fn a_figure_space_is_as_wide_as_a_digit() {
    for top in [String::new(), fonts(&[&built_in("Pretendard-Regular.otf")])] {
        let right_end = |text| bands(&styled(text, &top, "")).iter().map(|band| band[2]).max();
        assert_eq!(right_end("\u{2007}\u{2007}\u{2007}\u{2007}\u{2007}\u{2007}7"), right_end("1234567"));
        assert_eq!(right_end("س \u{2007}\u{2007}7 س"), right_end("س 107 س"));
    }
}

#[test]
fn captions_wrap_where_unicode_allows() {
    for (width, text, lines) in [
        (100, "ひよこがみぎへうごく", "ひよこがみ\nぎへうごく"),
        (100, "ひよこです。みぎへ", "ひよこで\nす。みぎへ"),
        (100, "바람이 병아리를 민다", "바람이\n병아리를\n민다"),
        (100, "바람이 중력(g)은", "바람이\n중력(g)은"),
        (100, "speed 10\u{a0}km", "speed\n10\u{a0}km"),
        (100, "speed \u{2007}\u{2007}\u{2007}10", "speed\n\u{2007}\u{2007}\u{2007}10"),
        (100, "at 100 m/sec", "at 100\nm/sec"),
        (100, "accel\u{ad}erations", "accel-\nerations"),
        (100, "upward\u{200b}motion", "upward\nmotion"),
        (100, "mmmmmmmmmmmm", "mmmmmm\nmmmmmm"),
        (100, "mmmm=12345", "mmmm=\n12345"),
    ] {
        assert_alike(&caption(text, width), &caption(lines, width), text);
    }
}

#[test]
fn a_caption_with_a_long_value_shrinks_no_more_than_it_must() {
    let shrunk = pictures(&caption_scene("{if(frame > 0, 'the wind pushes the chick', '')}", 150, "")).remove(0);
    let [.., line] = bands(&shrunk)[..] else { panic!("no ink") };
    assert!(line[2] - line[0] > 120, "{line:?}");
}

#[test]
#[ignore = "needs fonts-wqy-microhei and fonts-noto-core; .ci/run installs them and runs this"]
fn text_without_spaces_wraps_at_its_full_size() {
    let japanese = "風がひよこを右へ押し、重力が毎フレームひよこを下へ引っぱるので、道すじは放物線になります。";
    for (font, text) in [(MICRO_HEI, japanese), (THAI, "ลมพัดลูกไก่ไปทางขวาและแรงโน้มถ่วงดึงลงในทุกเฟรม")]
    {
        let [narrow, wide] = [240, 1000].map(|width| still(&caption_scene(text, width, &fonts(&[font]))));
        assert!(narrow.height() > wide.height());
        let [narrow, wide] = [narrow, wide].map(|page| ink(&crop_imm(&page, 0, 24, 1000, 1000).to_image()));
        assert!((narrow / wide - 1.0).abs() < 0.02, "{text}: {narrow} and {wide}");
    }
}

#[test]
fn any_jumble_of_scripts_and_controls_is_written() {
    let visible = "aF 12.-\u{2212}()אבسل٣한ひ。θб😀\u{301}\u{20d7}\u{5b8}\u{64e}";
    let invisible =
        "\t\r\n\u{a0}\u{ad}\u{2007}\u{200b}\u{200d}\u{200f}\u{2028}\u{2029}\u{202c}\u{202e}\u{2067}\u{2069}\u{fe0f}";
    let letters: Vec<_> = visible.chars().chain(invisible.chars()).collect();
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..400 {
        let escapes =
            (0..dice.usize(1..24)).map(|_| format!("\\U{:08x}", u32::from(letters[dice.usize(..letters.len())])));
        let panel = format!("[[panels]]\ncaption = \"{}\"", escapes.collect::<String>());
        still(&common::scene(
            &format!("size = [{}, 20]\nframes = 1\n[chick]\npos = [0, 0]\n{panel}", dice.u32(16..120)),
            &[],
        ));
    }
}

#[test]
fn each_weight_takes_its_own_of_the_listed_fonts() {
    let [regular, bold, other] = ["Pretendard-Regular.otf", "Pretendard-Bold.otf", "DejaVuSans.ttf"].map(built_in);
    let net_force = |files: &[&str], keys| styled("Net force 12", &fonts(files), keys);
    for plain in [&regular, &other] {
        for files in [[&plain[..], &bold], [&bold, plain]] {
            assert!(net_force(&files, "") == net_force(&[plain], ""), "{files:?}");
            assert!(net_force(&files, "bold = true") == net_force(&[&bold], ""), "{files:?}");
        }
    }
    let own_font = format!("font = {bold:?}");
    assert!(net_force(&[&regular], &own_font) == net_force(&[&bold], ""), "a text's own font is obeyed");
}

#[test]
fn a_font_without_a_bold_is_thickened() {
    for (text, file) in
        [("Net force", "DejaVuSans.ttf"), ("Net force", "Pretendard-Regular.otf"), ("سرعة", "DejaVuSans.ttf")]
    {
        let [regular, bold] = ["", "bold = true"].map(|keys| ink(&styled(text, &fonts(&[&built_in(file)]), keys)));
        assert!((1.3..1.8).contains(&(bold / regular)), "{file}: {regular} and {bold}");
    }
}

#[test]
fn a_collection_gives_each_weight_its_member() {
    let members = ["LiberationSans-Bold.ttf", "LiberationSans-Regular.ttf"].map(tables_of);
    let second_start = 20 + font_file(&members[0], 0).len();
    let header = [b"ttcf".to_vec(), longs(&[0x1_0000, 2, 20, second_start as u32])].concat();
    let sandbox = Sandbox::new();
    let top = listed(&sandbox, [header, font_file(&members[0], 20), font_file(&members[1], second_start)].concat());
    for keys in ["", "bold = true"] {
        assert!(styled("Net force", &top, keys) == styled("Net force", "", keys), "{keys}");
    }
}

#[test]
#[ignore = "needs fonts-inter-variable; .ci/run installs it and runs this"]
fn a_variable_font_is_set_to_400_and_700() {
    // The stem of Inter's l is 0.09 em wide at 400, and 0.15 at 700.
    for (keys, stem) in [("", 0.09), ("bold = true", 0.15)] {
        let picture = styled("l", &fonts(&[INTER]), keys);
        let width = ink(&crop_imm(&picture, 0, 60, 640, 1).to_image()) / 48.0;
        assert!((width - stem).abs() < 0.008, "{width}: {keys}");
    }
    let [regular, bold] = ["", "bold = true"].map(|keys| bands(&styled("llllllllll", &fonts(&[INTER]), keys))[0][2]);
    assert!(bold > regular + 10, "the advances are bold too");
}

#[test]
fn a_colour_glyph_is_drawn_as_its_layers() {
    let [chick, ring, bar] = ['A', 'O', 'l'].map(glyph);
    let layers = shorts(&[0, 1, 0, 14, 0, 20, 2, chick, 0, 2, ring, 0, bar, 0xffff]);
    let sandbox = Sandbox::new();
    let top = listed(&sandbox, emoji_font(chick, b"COLR", layers));
    for alpha in [255, 100] {
        let blue = format!("fill = [0, 0, 255, {alpha}]");
        let second = text_scene("l", "", &blue);
        let second = &second[second.find("[[draw]]").unwrap()..];
        let both = styled("O", "", &format!("fill = [255, 0, 0, {alpha}]\n{second}"));
        assert!(styled("🐤", &top, &blue) == both, "alpha {alpha}");
    }
    assert!(styled("1 1", &top, "") == written("1 1"), "an emoji font does not capture digits or spaces");
    let pdf = PdfFile::new(&common::bytes(&common::scene(&text_scene("a 🐤 b", &top, ""), &[]), Format::Pdf));
    assert_eq!(pdf.texts(), ["a 🐤 b"], "its layers say it once");
}

#[test]
fn a_glyph_that_cannot_be_drawn_is_an_error() {
    let [chick, ring, blank] = ['A', 'O', ' '].map(glyph);
    let header = [shorts(&[1, 0]), longs(&[0, 0]), shorts(&[0]), longs(&[34, 0, 0, 0, 0])].concat();
    let list = [longs(&[1]), shorts(&[chick]), longs(&[10])].concat();
    let clipped = [vec![10, 0, 0, 6], shorts(&[ring])].concat();
    let gradient = [vec![4, 0, 0, 16], shorts(&[0, 0, 900, 0, 0, 900])].concat();
    let stops = [vec![0], shorts(&[2, 0, 0, 0x4000, 0x4000, 0xffff, 0x4000])].concat();
    let with_gradient = emoji_font(chick, b"COLR", [header, list, clipped, gradient, stops].concat());
    for font in [with_gradient, emoji_font(blank, b"sbix", vec![0; 8]), emoji_font(blank, b"SVG ", vec![0; 12])] {
        let sandbox = Sandbox::new();
        let top = listed(&sandbox, font);
        let message = refusal("chick 🐤 here", &top);
        assert!(message.contains("U+1F424") && message.contains("Twemoji"), "{message}");
        assert!(styled("chick here", &top, "") == written("chick here"));
    }
}

#[test]
#[ignore = "needs fonts-noto-color-emoji; .ci/run installs it and runs this"]
fn a_font_of_bitmaps_is_refused() {
    assert!(refusal("🐤", &fonts(&[BITMAP_EMOJI])).contains("with outlines"));
}

/// A font's tables, by their tags.
type FontTables = std::collections::BTreeMap<[u8; 4], Vec<u8>>;

fn tables_of(name: &str) -> FontTables {
    let bytes = std::fs::read(built_in(name)).unwrap();
    let font = FontRef::new(&bytes).unwrap();
    let tags = font.table_directory().table_records().iter().map(|record| record.tag());
    tags.map(|tag| (tag.to_be_bytes(), font.table_data(tag).unwrap().as_bytes().to_vec())).collect()
}

fn glyph(letter: char) -> u16 {
    let bytes = std::fs::read(built_in("LiberationSans-Regular.ttf")).unwrap();
    FontRef::new(&bytes).unwrap().charmap().map(letter).unwrap().to_u32() as u16
}

/// Liberation's outlines, with one more table and a red palette. It has a chick, and a wrong space and 1.
fn emoji_font(chick: u16, tag: &[u8; 4], table: Vec<u8>) -> Vec<u8> {
    let mut tables = tables_of("LiberationSans-Regular.ttf");
    let letters = [(' ', glyph('W')), ('1', glyph('W')), ('🐤', chick), ('😀', chick)];
    let groups = letters.map(|(letter, glyph)| longs(&[letter.into(), letter.into(), glyph.into()])).concat();
    tables.insert(*b"cmap", [shorts(&[0, 1, 3, 10, 0, 12, 12, 0]), longs(&[64, 0, 4]), groups].concat());
    tables.insert(*b"CPAL", [shorts(&[0, 1, 1, 1, 0, 14, 0]), vec![0, 0, 255, 255]].concat());
    tables.insert(*tag, table);
    font_file(&tables, 0)
}

/// A font that is to stand at the byte `start` of its file.
fn font_file(tables: &FontTables, start: usize) -> Vec<u8> {
    let mut directory = shorts(&[1, 0, tables.len() as u16, 0, 0, 0]);
    let mut body = Vec::new();
    for (tag, table) in tables {
        directory.extend(tag);
        directory.extend(longs(&[0, (start + 12 + 16 * tables.len() + body.len()) as u32, table.len() as u32]));
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    [directory, body].concat()
}

/// Saves a font, and gives the key that lists it.
fn listed(sandbox: &Sandbox, font: Vec<u8>) -> String {
    fonts(&[sandbox.write("font.ttf", font).path("font.ttf").to_str().unwrap()])
}

fn shorts(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_be_bytes()).collect()
}

fn longs(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_be_bytes()).collect()
}
