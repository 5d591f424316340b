//! The game's window on Windows.

use super::places;
use crate::app::Input;
use crate::frame::paint::Size;
use crate::platform::native::given;
use macroquad::miniquad::window;
use std::cell::RefCell;
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;
use std::time::Duration;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow, WindowFromDC,
};
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetKeyboardLayout, HKL, MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
};
use windows_sys::Win32::UI::Shell::{
    DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    AdjustWindowRect, GetWindowRect, PostMessageW, WM_DROPFILES, WM_NULL, WS_OVERLAPPEDWINDOW,
};

thread_local! {
    static DROPPED: RefCell<Option<Vec<PathBuf>>> = const { RefCell::new(None) };
}

// SAFETY, throughout: each call is given the window's own handle, and pointers to local values of the right type.
pub struct System {
    window: HWND,
    layout: HKL,
}

impl System {
    pub const LONGEST_REST: Duration = Duration::from_secs(2);

    /// Call it on the window's thread, once the window is open.
    pub fn attach() -> Option<System> {
        let handle = unsafe { WindowFromDC(wglGetCurrentDC()) };
        if handle.is_null() {
            return None;
        }
        // Otherwise every letter opens the pinyin box.
        window::set_ime_enabled(false);
        unsafe { SetWindowSubclass(handle, Some(catch_drops), 0, 0) };
        close_own_console();
        Some(System {
            window: handle,
            layout: null_mut(),
        })
    }

    /// Makes macroquad draw a frame. It looks at what it has been asked only after a message.
    pub fn knocker(&self) -> impl Fn() + Send + use<> {
        let handle = self.window as usize;
        move || {
            window::schedule_update();
            unsafe { PostMessageW(handle as HWND, WM_NULL, 0, 0) };
        }
    }

    pub fn gather(&mut self, inputs: &mut Vec<Input>) {
        let layout = unsafe { GetKeyboardLayout(0) };
        if layout != self.layout {
            self.layout = layout;
            let keys = places::with_letters().map(|(place, key)| (key, typed_at(place)));
            inputs.insert(0, Input::Layout(keys.collect()));
        }
        inputs.extend(
            DROPPED
                .take()
                .map(|paths| Input::Files(given::with_folders_opened(paths))),
        );
    }

    /// The driver waits for the display.
    pub fn frame_time(&self) -> Option<Duration> {
        None
    }

    /// The most pixels that the inside of a window can have.
    pub fn room(&self) -> Size {
        let (w, h) = size_of_rect(self.work_area());
        let border = border();
        ((w - border.0) as f32, (h - border.1) as f32)
    }

    /// It stays where it is, as far as the work area allows.
    pub fn resize(&self, size: Size) {
        let mut place = RECT::default();
        unsafe { GetWindowRect(self.window, &mut place) };
        self.place((place.left, place.top), size);
    }

    /// Leaving full screen keeps the screen's size and corner, so the window is put back in the middle.
    pub fn restore(&self, (w, h): Size) {
        let area = self.work_area();
        let left = (area.left + area.right - w as i32) / 2;
        let top = (area.top + area.bottom - h as i32 - border().1) / 2;
        self.place((left, top), (w, h));
    }

    fn place(&self, (left, top): (i32, i32), (w, h): Size) {
        let area = self.work_area();
        let border = border();
        let left = left.min(area.right - w as i32 - border.0).max(area.left);
        let top = top.min(area.bottom - h as i32 - border.1).max(area.top);
        window::set_window_size(w as u32, h as u32);
        // A screen to the left has negative places, which survive being passed as unsigned.
        window::set_window_position(left as u32, top as u32);
    }

    /// The window's screen, less the taskbar.
    fn work_area(&self) -> RECT {
        let mut screen = MONITORINFO {
            cbSize: size_of::<MONITORINFO>() as u32,
            ..MONITORINFO::default()
        };
        unsafe {
            GetMonitorInfoW(
                MonitorFromWindow(self.window, MONITOR_DEFAULTTONEAREST),
                &mut screen,
            )
        };
        screen.rcWork
    }
}

fn size_of_rect(rect: RECT) -> (i32, i32) {
    (rect.right - rect.left, rect.bottom - rect.top)
}

/// What the title bar and the edges add to a window's size.
fn border() -> (i32, i32) {
    let mut rect = RECT::default();
    unsafe { AdjustWindowRect(&mut rect, WS_OVERLAPPEDWINDOW, 0) };
    size_of_rect(rect)
}

fn typed_at(place: u16) -> char {
    let typed = unsafe {
        MapVirtualKeyW(
            MapVirtualKeyW(place.into(), MAPVK_VSC_TO_VK),
            MAPVK_VK_TO_CHAR,
        )
    };
    // The top bit marks an accent that waits for its letter.
    char::from_u32(typed & 0xFFFF).unwrap_or_default()
}

/// A console that no shell shares was made for us by a double click.
fn close_own_console() {
    let mut processes = [0; 2];
    if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } == 1 {
        unsafe { FreeConsole() };
    }
}

/// Takes a drop before macroquad does, which would read a file of any size, and panic on a folder.
unsafe extern "system" fn catch_drops(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    if message != WM_DROPFILES {
        return unsafe { DefSubclassProc(window, message, first, second) };
    }
    let drop = first as HDROP;
    let mut paths = Vec::new();
    // Asking for this file gives the number of files.
    for file in 0..unsafe { DragQueryFileW(drop, u32::MAX, null_mut(), 0) } {
        let length = unsafe { DragQueryFileW(drop, file, null_mut(), 0) };
        let mut path = vec![0; length as usize + 1];
        unsafe { DragQueryFileW(drop, file, path.as_mut_ptr(), length + 1) };
        paths.push(OsString::from_wide(&path[..length as usize]).into());
    }
    unsafe { DragFinish(drop) };
    DROPPED.set(Some(paths));
    window::schedule_update();
    0
}
