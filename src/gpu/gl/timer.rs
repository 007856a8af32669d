use miniquad::gl;

use super::Gl;
use crate::Device;

/// Times frames on the GPU. It only ever reads results that are ready, so it never waits.
pub(crate) struct GpuTimer {
    /// Oldest first, each with whether its result is still to come.
    queries: [(u32, bool); 4],
    running: bool,
    latest_ms: Option<f32>,
}

impl GpuTimer {
    /// GLES and WebGL have timers only as extensions, under other names.
    pub fn new(device: &Device) -> Option<Self> {
        let timer = Self { queries: [(0, false); 4], running: false, latest_ms: None };
        device.has_desktop_gl("3.3").then_some(timer)
    }

    /// Returns the time of the latest frame that the GPU has finished.
    pub fn begin(&mut self, _: &Gl) -> Option<f32> {
        // SAFETY: the context is current and has timer queries, and GL writes one value each time.
        unsafe {
            for (name, pending) in self.queries.iter_mut().filter(|query| query.1) {
                let (mut ready, mut nanoseconds) = (0, 0);
                gl::glGetQueryObjectiv(*name, gl::GL_QUERY_RESULT_AVAILABLE, &mut ready);
                if ready != 0 {
                    gl::glGetQueryObjectui64v(*name, gl::GL_QUERY_RESULT, &mut nanoseconds);
                    (*pending, self.latest_ms) = (false, Some(nanoseconds as f32 / 1e6));
                }
            }
            let (name, pending) = &mut self.queries[0];
            self.running = !*pending;
            if self.running {
                if *name == 0 {
                    gl::glGenQueries(1, name);
                }
                gl::glBeginQuery(gl::GL_TIME_ELAPSED, *name);
            }
        }
        self.latest_ms
    }

    pub fn end(&mut self, _: &Gl) {
        if std::mem::take(&mut self.running) {
            // SAFETY: the context is current, and the query was begun.
            unsafe { gl::glEndQuery(gl::GL_TIME_ELAPSED) };
            self.queries[0].1 = true;
            self.queries.rotate_left(1);
        }
    }

    pub fn delete(self, _: &Gl) {
        // SAFETY: the context is current, and GL reads one name each time.
        self.queries.iter().for_each(|(name, _)| unsafe { gl::glDeleteQueries(1, name) });
    }
}
