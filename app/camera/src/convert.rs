//! To and from the vectors of other libraries. They all convert to arrays, so no version of any is depended on.

/// A vector, point or quaternion of glam, mint or nalgebra, in `f32` or `f64`, as the array that the camera takes.
///
/// ```
/// use boomcam_camera::{Input, widen};
///
/// let mut input = Input::standing(widen(glam::Vec3::new(1.0, 0.0, 2.0)), 1.6);
/// input.velocity = widen(mint::Vector3 { x: 4.0_f32, y: 0.0, z: 0.0 });
/// input.look = widen(glam::DVec2::X);
/// assert_eq!((input.feet, input.velocity, input.look), ([1.0, 0.0, 2.0], [4.0, 0.0, 0.0], [1.0, 0.0]));
/// ```
pub fn widen<Number: Into<f64>, const N: usize>(value: impl Into<[Number; N]>) -> [f64; N] {
    value.into().map(Into::into)
}

/// One of the camera's arrays as another library's `f32` type. For an `f64` type, `into` is enough.
///
/// ```
/// use boomcam_camera::{Camera, Input, OpenSpace, narrow};
///
/// let view = Camera::default().update(&Input::standing([0.0; 3], 1.5), &OpenSpace, 0.0)?;
/// let lens: glam::Vec3 = narrow(view.lens);
/// let rotation: mint::Quaternion<f32> = narrow(view.rotation());
/// assert!(lens.y == 1.5 && rotation.s == 1.0);
/// assert_eq!(glam::Quat::from_array(narrow(view.rotation())), glam::Quat::IDENTITY);
/// # Ok::<(), boomcam_camera::Error>(())
/// ```
pub fn narrow<Value: From<[f32; N]>, const N: usize>(array: [f64; N]) -> Value {
    array.map(|number| number as f32).into()
}
