//! The gallery's own words, in each language that it speaks.

/// What a page says besides the authors' words.
pub struct Wording {
    pub language: &'static str,
    pub figures: &'static str,
    pub search: &'static str,
    pub nothing_found: &'static str,
    pub pause: &'static str,
    pub play: &'static str,
    pub backdrop: &'static str,
    /// Checks, light and dark.
    pub backdrops: [&'static str; 3],
    pub link: &'static str,
    pub copy: &'static str,
    pub copied: &'static str,
    pub not_copied: &'static str,
    pub old: &'static str,
    pub failed: &'static str,
    pub scene_has_changed: &'static str,
    pub scene_is_gone: &'static str,
}

const WORDINGS: [Wording; 3] = [
    Wording {
        language: "en",
        figures: "Figures",
        search: "Search",
        nothing_found: "No figure has those words.",
        pause: "Pause",
        play: "Play",
        backdrop: "Backdrop",
        backdrops: ["checks", "light", "dark"],
        link: "Link",
        copy: "Copy",
        copied: "Copied",
        not_copied: "The browser refused. The line is selected: press Ctrl+C or ⌘C.",
        old: "old",
        failed: "Failed",
        scene_has_changed: "This figure is old: it was not made from the scene as it stands.",
        scene_is_gone: "This figure is old: its scene is gone. Delete the file to remove it.",
    },
    Wording {
        language: "ru",
        figures: "Рисунки",
        search: "Поиск",
        nothing_found: "Рисунков с такими словами нет.",
        pause: "Пауза",
        play: "Пуск",
        backdrop: "Подложка",
        backdrops: ["клетка", "светлая", "тёмная"],
        link: "Ссылка",
        copy: "Копировать",
        copied: "Скопировано",
        not_copied: "Браузер отказал. Строка выделена: нажмите Ctrl+C или ⌘C.",
        old: "устарел",
        failed: "Ошибка",
        scene_has_changed: "Рисунок устарел: он сделан не из нынешней сцены.",
        scene_is_gone: "Рисунок устарел: его сцены больше нет. Чтобы убрать его, удалите файл.",
    },
    Wording {
        language: "ko",
        figures: "그림",
        search: "검색",
        nothing_found: "검색어에 맞는 그림이 없습니다.",
        pause: "일시 정지",
        play: "재생",
        backdrop: "배경",
        backdrops: ["격자", "밝게", "어둡게"],
        link: "링크",
        copy: "복사",
        copied: "복사됨",
        not_copied: "브라우저가 거부했습니다. 줄이 선택되어 있으니 Ctrl+C 또는 ⌘C를 누르세요.",
        old: "이전 버전",
        failed: "실패",
        scene_has_changed: "오래된 그림입니다. 현재 장면으로 만든 것이 아닙니다.",
        scene_is_gone: "오래된 그림입니다. 장면이 없어졌습니다. 지우려면 파일을 삭제하세요.",
    },
];

impl Wording {
    /// In English, unless we have the language.
    pub fn of(language: &str) -> &'static Self {
        let base = language.split(['-', '_']).next().unwrap_or_default();
        WORDINGS.iter().find(|wording| wording.language.eq_ignore_ascii_case(base)).unwrap_or(&WORDINGS[0])
    }
}
