//! Whether the system asks for reduced motion.

use super::waker::Mailbox;
use crate::app::Input;

/// On a thread of its own, because asking can mean running a program.
pub fn ask(mailbox: Mailbox) {
    std::thread::spawn(move || {
        if is_reduced() {
            mailbox.post(Input::ReducedMotion(true));
        }
    });
}

#[cfg(not(windows))]
fn is_reduced() -> bool {
    let (program, arguments, when_reduced) = if cfg!(target_os = "macos") {
        (
            "defaults",
            ["read", "com.apple.universalaccess", "reduceMotion"],
            "1",
        )
    } else {
        (
            "gsettings",
            ["get", "org.gnome.desktop.interface", "enable-animations"],
            "false",
        )
    };
    let answer = std::process::Command::new(program).args(arguments).output();
    answer.is_ok_and(|answer| answer.stdout.trim_ascii() == when_reduced.as_bytes())
}

#[cfg(windows)]
fn is_reduced() -> bool {
    use windows_sys::Win32::UI::WindowsAndMessaging::{
        SPI_GETCLIENTAREAANIMATION, SystemParametersInfoW,
    };
    let mut animates: i32 = 1;
    // SAFETY: this request writes one BOOL to the pointer.
    unsafe { SystemParametersInfoW(SPI_GETCLIENTAREAANIMATION, 0, (&raw mut animates).cast(), 0) };
    animates == 0
}
