//! Reads the objects of our own PDF files, and the text that their drawing commands say.

use std::collections::BTreeMap;

/// One PDF, by the numbers of its objects.
pub struct PdfFile(pub BTreeMap<usize, PdfObject>);

/// A dictionary, and its stream if it has one.
pub struct PdfObject {
    /// With a question mark for each byte that is not ASCII.
    pub keys: String,
    pub stream: Vec<u8>,
}

pub fn number_after(keys: &str, key: &str) -> usize {
    keys.split_once(key).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

impl PdfFile {
    pub fn new(file: &[u8]) -> Self {
        let text: String = file.iter().map(|byte| if byte.is_ascii() { char::from(*byte) } else { '?' }).collect();
        let table = &text[number_after(&text[text.rfind("startxref").unwrap()..], "startxref")..];
        let entries = table.lines().skip(2).take_while(|line| *line != "trailer").enumerate();
        let object = |(number, entry): (usize, &str)| {
            let start: usize = entry[..10].parse().unwrap();
            let length = ["\nstream\n", "\nendobj"].iter().filter_map(|end| text[start..].find(end)).min().unwrap();
            let keys = &text[start..start + length];
            let has_stream = text[start + length..].starts_with("\nstream\n");
            let stream = if has_stream { &file[start + length + 8..][..number_after(keys, "/Length ")] } else { &[] };
            (number, PdfObject { keys: keys.into(), stream: stream.into() })
        };
        Self(entries.filter(|(_, entry)| entry.trim_end().ends_with('n')).map(object).collect())
    }

    pub fn with<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a PdfObject> {
        self.0.values().filter(move |object| object.keys.contains(key))
    }

    pub fn page(&self) -> &PdfObject {
        self.with("/MediaBox").next().unwrap()
    }

    /// The object that a key refers to.
    pub fn at(&self, object: &PdfObject, key: &str) -> &PdfObject {
        &self.0[&number_after(&object.keys, &format!("{key} "))]
    }

    /// What holds the figure's resources, and what holds its commands.
    fn figure(&self) -> [&PdfObject; 2] {
        let page = self.page();
        if page.keys.contains("/Figure") { [self.at(page, "/Figure"); 2] } else { [page, self.at(page, "/Contents")] }
    }

    pub fn drawing(&self) -> String {
        self.figure()[1].inflated()
    }

    /// What each text says, with a newline for each step to another baseline. It must be upright.
    pub fn texts(&self) -> Vec<String> {
        let mut texts = Vec::<String>::new();
        let mut characters = BTreeMap::new();
        let (mut baseline, mut is_in_span) = (None, false);
        for line in self.drawing().lines() {
            let words: Vec<_> = line.split_whitespace().collect();
            match words[..] {
                ["BT"] => {
                    texts.push(String::new());
                    baseline = None;
                }
                ["EMC"] => (is_in_span, baseline) = (false, None),
                [font, _, "Tf"] => characters = self.characters_of(font),
                _ if line.contains("/ActualText") => {
                    is_in_span = true;
                    *texts.last_mut().unwrap() += &text_of(&strings(line)[0]);
                }
                _ if is_in_span => {}
                [.., y, "Tm"] if baseline.replace(y).is_some_and(|last| last != y) => {
                    texts.last_mut().unwrap().push('\n')
                }
                [.., "TJ"] => {
                    let codes = strings(line).concat();
                    texts.last_mut().unwrap().extend(codes.chunks(2).map(|code| characters[code].as_str()));
                }
                _ => {}
            }
        }
        texts
    }

    fn characters_of(&self, font: &str) -> BTreeMap<Vec<u8>, String> {
        let map = self.at(self.at(self.figure()[0], font), "/ToUnicode").inflated();
        let pairs = map.split_once("beginbfchar").unwrap().1.lines().filter(|line| line.starts_with('<')).map(strings);
        pairs.map(|pair| (pair[0].clone(), from_utf16(&pair[1]))).collect()
    }
}

impl PdfObject {
    pub fn inflated(&self) -> String {
        let mut room = vec![0; 16 << 20];
        let (text, code) = zlib_rs::decompress_slice(&mut room, &self.stream, Default::default());
        assert_eq!(code, zlib_rs::ReturnCode::Ok);
        String::from_utf8(text.into()).unwrap()
    }
}

/// The bytes of each PDF string in a text, be it in hexadecimal or literal.
pub fn strings(text: &str) -> Vec<Vec<u8>> {
    let number = |digits: &[u8], radix| u8::from_str_radix(str::from_utf8(digits).unwrap(), radix).unwrap();
    let mut strings = Vec::<Vec<u8>>::new();
    let (mut rest, mut depth) = (text.as_bytes(), 0);
    loop {
        let (byte, length) = match (rest, depth) {
            ([], _) => return strings,
            ([b'<', b'<', ..], 0) => (None, 2),
            ([b'<', digits @ ..], 0) => {
                let digits = digits.split(|byte| *byte == b'>').next().unwrap();
                strings.push(digits.chunks(2).map(|pair| number(pair, 16)).collect());
                (None, 2 + digits.len())
            }
            ([b'(', ..], 0) => {
                strings.push(Vec::new());
                depth = 1;
                (None, 1)
            }
            (_, 0) => (None, 1),
            ([b'\\', b'0'..=b'7', ..], _) => (Some(number(&rest[1..4], 8)), 4),
            ([b'\\', letter, ..], _) => {
                (Some(b"btn fr".iter().position(|name| name == letter).map_or(*letter, |place| 8 + place as u8)), 2)
            }
            ([byte, ..], _) => {
                depth += i32::from(*byte == b'(') - i32::from(*byte == b')');
                ((depth > 0).then_some(*byte), 1)
            }
        };
        strings.last_mut().into_iter().for_each(|string| string.extend(byte));
        rest = &rest[length..];
    }
}

fn text_of(string: &[u8]) -> String {
    string.strip_prefix(&[0xfe, 0xff]).map_or_else(|| String::from_utf8(string.into()).unwrap(), from_utf16)
}

fn from_utf16(bytes: &[u8]) -> String {
    String::from_utf16(&bytes.chunks(2).map(|pair| u16::from_be_bytes([pair[0], pair[1]])).collect::<Vec<_>>()).unwrap()
}
