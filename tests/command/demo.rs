use palbatch::{Color, Image};
use tempfile::tempdir;

use crate::support::*;

/// The part of the picture that the overlay's changing figures stay out of.
fn below_the_overlay(picture: &Image) -> &[Color] {
    &picture.pixels()[150 * 1280..]
}

#[test]
fn every_method_but_baked_takes_three_draws() {
    let folder = tempdir().unwrap();
    for method in ["tint", "layers", "baked", "mask", "indexed"] {
        let arguments =
            format!("demo --headless --frames 2 --sprites 300 --json --method {method}");
        let figures = json(palbatch(&folder, &arguments).output());
        assert_eq!(figures["sprites"], 300);
        assert_eq!(figures["draws"] == 3, method != "baked", "{figures}");
        assert!(figures["frame_ms"].as_f64().unwrap() > 0.0);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_exact_methods_show_the_same_crowd() {
    let folder = tempdir().unwrap();
    let [layers, baked, indexed] = ["layers", "baked", "indexed"].map(|method| {
        let arguments = format!("demo --headless --frames 3 --screenshot a.png --method {method}");
        succeeded(palbatch(&folder, &arguments).output());
        // The key bar names the method.
        below_the_overlay(&Image::load(folder.path().join("a.png")).unwrap())[..530 * 1280].to_vec()
    });
    assert!(baked == indexed);
    assert!(layers.iter().zip(&baked).all(|(a, b)| a.distance(*b) < 0.01));
}

#[test]
fn with_no_display_it_saves_a_picture_and_says_so() {
    let folder = tempdir().unwrap();
    let (figures, notes) = succeeded(palbatch(&folder, "--frames 2").output());
    assert!(figures.contains("3 draws") && notes.contains("offscreen"), "{figures}{notes}");
    // A display that does not answer is no display, and the first picture is kept.
    let (_, notes) = succeeded(palbatch(&folder, "--frames 2").env("DISPLAY", ":5999").output());
    assert!(notes.contains("offscreen") && !notes.contains("panic"), "{notes}");
    for name in ["palbatch-demo.png", "palbatch-demo-2.png"] {
        assert_eq!(Image::load(folder.path().join(name)).unwrap().size(), (1280, 720).into());
    }
}

#[test]
fn with_no_gl_it_says_what_to_install() {
    let mut command = palbatch(".", "demo --headless");
    assert_refused(command.env("__EGL_VENDOR_LIBRARY_FILENAMES", "/nowhere"), &["EGL", "install"]);
}

#[test]
fn a_bad_sheet_is_named() {
    let folder = tempdir().unwrap();
    Image::from_fn(8, 8, |_, _| Color::RED).save(folder.path().join("small.png")).unwrap();
    assert_refused(&mut palbatch(&folder, "demo --sheet missing.png"), &["missing.png"]);
    assert_refused(
        &mut palbatch(&folder, "demo --sheet small.png --cell 9x9"),
        &["small.png", "9×9"],
    );
    assert_refused(
        &mut palbatch(&folder, "demo --sheet small.png --screenshot ./small.png"),
        &["input"],
    );
}

#[test]
fn keys_drive_it_in_a_window() {
    let (folder, display) = (tempdir().unwrap(), Display::start());
    let mut command =
        palbatch(&folder, "demo --json --sprites 50 --frames 5000 --screenshot a.png");
    let demo = command.env("DISPLAY", &display.name).spawn().unwrap();
    display.focus("palbatch");
    display.xdotool("key 5 Up Escape");
    let figures = json(demo.wait_with_output());
    assert_eq!(figures["method"], "indexed");
    assert_eq!((&figures["sprites"], &figures["draws"]), (&100.into(), &3.into()));
    let picture = Image::load(folder.path().join("a.png")).unwrap();
    assert_eq!(picture[(2, 718)], Color::hex(0x14102c), "the key bar is at the bottom");
}

#[test]
fn a_deep_crowd_has_the_same_pixels_in_a_window() {
    let (folder, display) = (tempdir().unwrap(), Display::start());
    let arguments = "demo --sprites 3000 --frames 1 --screenshot";
    succeeded(
        palbatch(&folder, &format!("{arguments} window.png"))
            .env("DISPLAY", &display.name)
            .output(),
    );
    succeeded(palbatch(&folder, &format!("{arguments} headless.png --headless")).output());
    let [window, headless] =
        ["window.png", "headless.png"].map(|name| Image::load(folder.path().join(name)).unwrap());
    assert!(below_the_overlay(&window) == below_the_overlay(&headless));
}

#[test]
fn an_overdraw_budget_sets_the_exit_status() {
    let arguments = "demo --headless --frames 1 --json --overdraw --overdraw-budget";
    let figures = json(palbatch(".", &format!("{arguments} 1000")).output());
    assert!((200.0..500.0).contains(&figures["overdraw_percent"].as_f64().unwrap()), "{figures}");
    assert_eq!(
        (&figures["draws"], &figures["draw_calls"][1]["reason"]),
        (&3.into(), &"batch".into())
    );
    assert_refused(&mut palbatch(".", &format!("{arguments} 150")), &["over the budget of 150%"]);
}

#[test]
fn a_screenshot_never_replaces_a_described_sheets_image() {
    let folder = tempdir().unwrap();
    Image::from_fn(8, 8, |_, _| Color::RED).save(folder.path().join("page.png")).unwrap();
    std::fs::write(folder.path().join("a.atlas"), "page.png\nframe\nbounds:0,0,8,8\n").unwrap();
    let arguments = "demo --headless --frames 1 --sheet a.atlas --screenshot page.png";
    assert_refused(&mut palbatch(&folder, arguments), &["page.png", "input"]);
}
