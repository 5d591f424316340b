//! Shows frames where OpenGL is itself software, as in a virtual machine.
//!
//! There the first triangle loads a shader compiler, and every one is slow. A finished picture that is
//! already in the window's own format is only copied.

use crate::frame::paint::{Canvas, Raster};
use macroquad::miniquad::gl::*;
use std::ffi::CStr;

const GL_RENDERER: GLenum = 0x1F01;
const GL_BGRA: GLenum = 0x80E1;

pub struct Blitter {
    raster: Raster,
    texture: GLuint,
    framebuffer: GLuint,
}

impl Blitter {
    /// `None` if there is a GPU. The window must be open.
    pub fn if_needed() -> Option<Blitter> {
        let mut blitter = Blitter {
            raster: Raster::default(),
            texture: 0,
            framebuffer: 0,
        };
        // SAFETY: the window's context is current, and the renderer's name is null or a string that it keeps.
        unsafe {
            let name = glGetString(GL_RENDERER);
            if name.is_null()
                || !CStr::from_ptr(name.cast())
                    .to_bytes()
                    .starts_with(b"llvmpipe")
            {
                return None;
            }
            glGenTextures(1, &mut blitter.texture);
            glGenFramebuffers(1, &mut blitter.framebuffer);
        }
        Some(blitter)
    }

    pub fn paint(&mut self, canvas: &Canvas) {
        let old_size = (self.raster.width, self.raster.height);
        let rows = self.raster.paint(canvas);
        let Raster {
            width,
            height,
            pixels,
            ..
        } = &self.raster;
        let w = *width as i32;
        let h = *height as i32;
        let changed = pixels[rows.start * width..rows.end * width].as_ptr();
        // SAFETY: the context is current, `changed` holds as many rows as are read, and macroquad draws nothing here.
        unsafe {
            glBindTexture(GL_TEXTURE_2D, self.texture);
            glBindFramebuffer(GL_READ_FRAMEBUFFER, self.framebuffer);
            if old_size != (*width, *height) {
                glTexImage2D(
                    GL_TEXTURE_2D,
                    0,
                    GL_RGBA as i32,
                    w,
                    h,
                    0,
                    GL_BGRA,
                    GL_UNSIGNED_BYTE,
                    std::ptr::null(),
                );
                glFramebufferTexture2D(
                    GL_READ_FRAMEBUFFER,
                    GL_COLOR_ATTACHMENT0,
                    GL_TEXTURE_2D,
                    self.texture,
                    0,
                );
            }
            glTexSubImage2D(
                GL_TEXTURE_2D,
                0,
                0,
                rows.start as i32,
                w,
                rows.len() as i32,
                GL_BGRA,
                GL_UNSIGNED_BYTE,
                changed.cast(),
            );
            glDisable(GL_SCISSOR_TEST);
            glBlitFramebuffer(0, 0, w, h, 0, h, w, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
            glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
        }
    }
}
