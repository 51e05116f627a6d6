//! Each name of p5's and of the browser's that a sketch can use, and each that is refused. The manual lists these.

use std::fmt::Write;

use super::natives::{NativeFunction, NativeMethod, colours, numbers, pixels, shapes, text, transforms};
use crate::diagnostic::Diagnostic;

/// Where some names are defined.
#[derive(Clone, Copy)]
pub enum Provider {
    Functions(&'static [NativeFunction]),
    /// Each canvas has its own.
    Methods(&'static [NativeMethod]),
    /// A file in `js`, which is loaded when one of its names is first used. `p5.` marks a class, and `window.` a global.
    Module(&'static str, &'static str),
    /// They are there from the start, or are the sketch's own to define.
    Given(&'static str),
}

use Provider::{Functions, Given, Methods, Module};

#[rustfmt::skip]
pub const TOPICS: &[(&str, &[Provider])] = &[
    ("Structure", &[
        Given("preload setup draw p5 p5.registerAddon frameCount deltaTime"),
        Module("environment.js", "loop noLoop isLooping redraw remove frameRate setFrameRate getFrameRate \
            getTargetFrameRate millis describe displayDensity fullscreen"),
    ]),
    ("Canvas", &[
        Given("width height windowWidth windowHeight displayWidth displayHeight focused drawingContext"),
        Module("canvas.js", "createCanvas resizeCanvas pixelDensity"),
        Module("graphics.js", "createGraphics p5.Graphics"),
        Module("context.js", "window.Path2D"),
    ]),
    ("Shapes", &[Methods(shapes::SHAPES)]),
    ("Vertices", &[Methods(shapes::VERTICES), Module("canvas.js", "splineProperties")]),
    ("Clips", &[Methods(shapes::CLIPS), Module("canvas.js", "clip")]),
    ("Transforms", &[Methods(transforms::TRANSFORMS), Module("canvas.js", "worldToScreen screenToWorld")]),
    ("Colour", &[
        Methods(colours::COLOURS),
        Module("colour.js", "color red green blue alpha hue saturation brightness lightness lerpColor paletteLerp p5.Color"),
    ]),
    ("Text", &[
        Methods(text::TEXT),
        Module("font.js", "textFont loadFont textProperty textProperties textDirection p5.Font"),
    ]),
    ("Images", &[
        Methods(pixels::IMAGES),
        Module("image.js", "createImage loadImage p5.Image"),
        Module("pixels.js", "loadPixels updatePixels get set copy blend filter"),
        Given("pixels"),
    ]),
    ("Maths", &[
        Module("maths.js", "abs ceil constrain degrees dist exp floor fract lerp log mag map max min norm pow radians \
            round sq sqrt bezierPoint bezierTangent splinePoint splineTangent curvePoint curveTangent"),
        Functions(numbers::TRIGONOMETRY),
        Module("environment.js", "angleMode"),
        Functions(numbers::DICE),
        Module("vector.js", "createVector p5.Vector"),
    ]),
    ("Input", &[
        Given("mouseX mouseY pmouseX pmouseY winMouseX winMouseY pwinMouseX pwinMouseY movedX movedY mouseIsPressed \
            mouseButton touches key code keyCode keyIsPressed mouseMoved mouseDragged mousePressed mouseReleased \
            mouseClicked keyPressed keyReleased keyTyped"),
        Module("input.js", "keyIsDown"),
    ]),
    ("Data", &[
        Module("data.js", "boolean byte char float hex int nf nfc nfp nfs shuffle splitTokens str unchar unhex append \
            arrayCopy concat join match matchAll reverse shorten sort splice split subset trim storeItem getItem \
            removeItem clearStorage"),
        Module("dictionaries.js", "createNumberDict createStringDict p5.NumberDict p5.StringDict p5.TypedDict"),
    ]),
    ("Files", &[
        Module("files.js", "loadBytes loadJSON loadStrings createWriter p5.PrintWriter"),
        Module("table.js", "loadTable p5.Table p5.TableRow"),
        Module("xml.js", "loadXML p5.XML"),
    ]),
    ("Time", &[
        Module("date.js", "year month day hour minute second window.Date"),
        Given("window.performance window.setTimeout window.setInterval window.requestAnimationFrame"),
    ]),
    ("The page, which is not drawn", &[
        Module("elements.js", "createA createButton createCheckbox createColorPicker createDiv createElement \
            createFileInput createImg createInput createP createRadio createSelect createSlider createSpan select \
            selectAll removeElements"),
        Module("element.js", "p5.Element"),
        Module("document.js", "getURL getURLParams getURLPath window.document window.localStorage \
            window.sessionStorage window.location window.navigator window.screen"),
    ]),
    ("Printing, which only the preview shows", &[Module("environment.js", "print"), Given("window.console")]),
    ("Calls that do nothing", &[
        Module("environment.js", "save saveCanvas saveFrames saveGif saveJSON saveStrings saveTable cursor \
            noCursor describeElement textOutput gridOutput requestPointerLock exitPointerLock setMoveThreshold \
            setShakeThreshold bezierDetail curveDetail"),
        Given("window.alert"),
    ]),
];

/// Names that are errors to call.
pub struct Refused {
    /// It follows the name in a message.
    reason: &'static str,
    cure: &'static str,
    pub names: &'static str,
}

#[rustfmt::skip]
pub const REFUSED: &[Refused] = &[
    Refused {
        reason: "needs WebGL",
        cure: "only p5's 2D drawing is supported",
        names: "rotateX rotateY rotateZ plane box sphere cylinder cone ellipsoid torus model loadModel createModel \
            buildGeometry beginGeometry endGeometry freeGeometry normal vertexProperty strokeMode orbitControl debugMode \
            noDebugMode lights noLights ambientLight directionalLight pointLight spotLight imageLight panorama \
            lightFalloff specularColor normalMaterial ambientMaterial emissiveMaterial specularMaterial shininess \
            metalness texture textureMode textureWrap camera createCamera setCamera perspective linePerspective ortho \
            frustum shader resetShader strokeShader imageShader loadShader createShader createFilterShader \
            loadFilterShader buildFilterShader buildMaterialShader baseFilterShader baseMaterialShader \
            createFramebuffer clearDepth setAttributes p5.Camera p5.Framebuffer p5.Geometry p5.Shader",
    },
    Refused {
        reason: "needs sound, video or a camera",
        cure: "a figure has none, so take it out with `sketch.replace`",
        names: "loadSound soundFormats userStartAudio getAudioContext outputVolume createAudio createVideo \
            createCapture p5.Amplitude p5.AudioIn p5.Envelope p5.FFT p5.MonoSynth p5.Noise p5.Oscillator p5.PolySynth \
            p5.Reverb p5.SinOsc p5.SoundFile window.Audio window.AudioContext",
    },
    Refused {
        reason: "needs the network",
        cure: "save the data beside the sketch, and read it with loadJSON() or loadStrings()",
        names: "httpGet httpPost httpDo window.fetch window.XMLHttpRequest window.WebSocket",
    },
    Refused {
        reason: "needs somebody to answer it",
        cure: "put the answer in its place with `sketch.replace`",
        names: "window.prompt window.confirm",
    },
    Refused {
        reason: "cannot be drawn",
        cure: "leave it out, or put other code in its place with `sketch.replace`",
        names: "noCanvas loadBlob loadSVG createSVG createShape buildShape window.Worker window.OffscreenCanvas \
            drawingContext.createPattern drawingContext.isPointInPath drawingContext.isPointInStroke",
    },
];

/// The methods of `p5.Vector`, for suggestions.
pub const VECTOR_METHODS: &str = "add angleBetween array copy cross dist div dot equals fromAngle heading lerp limit \
    mag magSq mult normalize random2D reflect rem rotate set setHeading setMag slerp sub";

impl Provider {
    pub fn names(self) -> Vec<&'static str> {
        match self {
            Functions(table) => table.iter().map(|function| function.0).collect(),
            Methods(table) => table.iter().map(|method| method.0).collect(),
            Module(_, names) | Given(names) => names.split(' ').collect(),
        }
    }
}

pub fn providers() -> impl Iterator<Item = Provider> {
    TOPICS.iter().flat_map(|topic| topic.1).copied()
}

fn as_written(name: &str) -> &str {
    name.trim_start_matches("window.")
}

/// Each name that works, as a sketch writes it.
pub fn all_names() -> impl Iterator<Item = &'static str> {
    providers().flat_map(Provider::names).map(as_written)
}

/// The error for one of [`REFUSED`].
pub fn refusal_of(name: &str) -> Diagnostic {
    let group = REFUSED.iter().find(|group| group.names.split(' ').any(|own| own == name));
    let Refused { reason, cure, .. } = group.unwrap_or(&REFUSED[REFUSED.len() - 1]);
    Diagnostic::new(format!("`{}` {reason}", as_written(name))).hint(*cure)
}

/// What a sketch may call and what it may not, as two Markdown tables.
pub fn p5_reference() -> String {
    let cell = |names: Vec<&str>| {
        names.into_iter().map(|name| format!("`{}`", as_written(name))).collect::<Vec<_>>().join(" ")
    };
    let mut page = String::from("| What runs | Names |\n|---|---|\n");
    for (title, providers) in TOPICS {
        let _ =
            writeln!(page, "| {title} | {} |", cell(providers.iter().flat_map(|provider| provider.names()).collect()));
    }
    page.push_str("\n| Refused, because it | Names |\n|---|---|\n");
    for Refused { reason, names, .. } in REFUSED {
        let _ = writeln!(page, "| {reason} | {} |", cell(names.split(' ').collect()));
    }
    page
}
