//! 100,000 frames that make and drop everything leave memory and GL's objects flat.

mod counting;

use palbatch::*;

const FRAMES: u32 = 100_000;
const EFFECT: &str = "vec4 effect(vec4 color, Fragment at) { return color.bgra; }";

#[link(name = "libEGL.so.1", modifiers = "+verbatim")]
unsafe extern "system" {
    fn eglGetProcAddress(name: *const std::ffi::c_char) -> Option<extern "system" fn(u32) -> u8>;
}

/// Mesa numbers objects upwards, so this asks about every name that the run can have used.
fn gl_objects() -> [usize; 5] {
    let kinds =
        [c"glIsTexture", c"glIsBuffer", c"glIsFramebuffer", c"glIsRenderbuffer", c"glIsProgram"];
    kinds.map(|kind| {
        // SAFETY: the name ends in a NUL, and each of these functions has that type.
        let exists = unsafe { eglGetProcAddress(kind.as_ptr()) }.unwrap();
        (1..10 * FRAMES).filter(|&name| exists(name) != 0).count()
    })
}

/// With the driver's own memory.
fn resident_mebibytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.split_once("VmRSS:").unwrap().1;
    line.split_whitespace().next().unwrap().parse::<u64>().unwrap() / 1024
}

fn play(frame: &mut Frame, step: u32) -> Result<()> {
    let art = Art::from(Image::from_fn(1 + step % 13, 1 + step % 7, |x, _| Color::hex(x)));
    let (sheet, apart) = (frame.sheet(&art)?, frame.sheet_apart(&art)?);
    let palette = frame.palette(&[Color::hex(step); 13])?;
    let target = frame.target(1 + step % 5, 4)?;
    let sprites = [sheet.sprite(0).palette(&palette), apart.sprite(0)];
    frame.draw_into(&target, |frame| frame.draw(&mut SpriteBatch::from_iter(sprites)));
    frame.draw(target.sprite());
    frame.draw(Text::new("g").size(8.0 + step as f32 / FRAMES as f32));
    if step % 1000 == 500 {
        let effect = frame.effect(EFFECT)?;
        frame.with_material(&effect, |frame| frame.draw(sprites[1]));
    }
    Ok(())
}

/// One test, as the process's memory would show both at once.
#[test]
fn nothing_piles_up_on_desktop_gl_or_gles() {
    for api in [GlApi::Desktop, GlApi::Es] {
        let mut headless = Headless::with_api(8, 8, api).unwrap();
        let mut run = |steps: std::ops::Range<u32>| {
            steps.for_each(|step| _ = headless.draw(|frame| play(frame, step).unwrap()));
            headless.screenshot().expect("GL saw nothing wrong");
            (gl_objects(), counting::HELD.get() / 1024, resident_mebibytes())
        };
        // By then the glyphs have filled their budget, and been dropped, several times.
        let (early, late) = (run(0..FRAMES / 4), run(FRAMES / 4..FRAMES));
        println!("{api:?}: GL objects, KiB of heap, MiB in all: {early:?}, then {late:?}");
        assert!(early.0 == late.0 && !late.0.contains(&0));
        assert!(late.1 < early.1 + 256 && late.2 < early.2 + 16);
    }
}
