use palbatch::*;

use crate::corpus;

fn font(folder: &str, extension: &str) -> Font {
    let mut paths =
        corpus("fonts").join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    Font::load(paths.find(|path| path.extension().is_some_and(|own| own == extension)).unwrap())
        .unwrap()
}

fn drawn(text: Text) -> Image {
    let mut headless = Headless::new(400, 60).unwrap();
    headless.draw(|frame| frame.draw(text));
    headless.screenshot().unwrap()
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn a_pixel_font_is_crisp_and_the_same_as_truetype_and_cff() {
    let [ttf, otf] = ["ttf", "otf"].map(|extension| {
        drawn(Text::new("Press start").font(&font("silkscreen", extension).pixel(8.0)).size(24.0))
    });
    assert!(ttf == otf);
    assert_eq!(**ttf.palette().unwrap(), [Color::BLACK, Color::WHITE]);
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn an_outline_font_kerns() {
    let roboto = font("roboto", "ttf");
    let width = |words| Text::new(words).font(&roboto).size(100.0).measure().x;
    assert!(width("AV") < width("A") + width("V") - 2.0);
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn a_loosely_written_bmfont_draws() {
    let font = font("bmfont-pressstart2p", "fnt");
    let text = Text::new("Hi ~").font(&font);
    assert!(text.measure().x > 8.0 && drawn(text).palette().unwrap().len() > 1);
}
