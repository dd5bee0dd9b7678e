// The boomcam camera, for C and whatever can call C. The manual's page is docs/c.md.
// This file is generated from app/c/src. To make it again, run the tests of boomcam-c with UPDATE_HEADER=1.
//
// - Positions, lengths and speeds are in the axes and units given to boomcam_create. Settings are always in metres.
// - Angles are in degrees. A yaw of 0 looks along the engine's forward axis, a positive yaw turns left, and a
//   positive pitch looks up. Times are in seconds. A switch is off at 0, and on otherwise.
// - Set a struct's `size` to its sizeof before any call. Later releases only add fields at the end.
// - A pointer must be null, which is an error, or point to what its type says. Text is UTF-8, and ends with a zero.
// - A call that fails has changed nothing, and boomcam_last_error says why.

#ifndef BOOMCAM_H
#define BOOMCAM_H

#include <stddef.h>
#include <stdint.h>

// The header's version. It rises with each release that adds a call or a field.
#define BOOMCAM_VERSION 1

// How a call ended.
enum BoomcamStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  BOOMCAM_STATUS_OK = 0,
  BOOMCAM_STATUS_NULL_POINTER = 1,
  // A struct's `size`, or a buffer, is too small.
  BOOMCAM_STATUS_TOO_SMALL = 2,
  // A number is not finite, or is outside its range.
  BOOMCAM_STATUS_OUT_OF_RANGE = 3,
  // A key, a value or a settings file could not be read.
  BOOMCAM_STATUS_UNREADABLE = 4,
  BOOMCAM_STATUS_NO_SUCH_SHOT = 5,
  // The camera is in another call, on another thread or further up this one's stack.
  BOOMCAM_STATUS_BUSY = 6,
  // A fault in the library. Destroy the camera, and please report the message.
  BOOMCAM_STATUS_INTERNAL = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum BoomcamStatus BoomcamStatus;
#else
typedef int32_t BoomcamStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

enum BoomcamAxes
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Godot and Bevy. Forward is -Z.
  BOOMCAM_AXES_Y_UP_RIGHT_HANDED = 0,
  // Unity. Forward is +Z.
  BOOMCAM_AXES_Y_UP_LEFT_HANDED = 1,
  // Blender. Forward is +Y.
  BOOMCAM_AXES_Z_UP_RIGHT_HANDED = 2,
  // Unreal. Forward is +X.
  BOOMCAM_AXES_Z_UP_LEFT_HANDED = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum BoomcamAxes BoomcamAxes;
#else
typedef uint32_t BoomcamAxes;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

enum BoomcamMode
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // One number, from first person to near-isometric.
  BOOMCAM_MODE_PLAYER = 0,
  // Follows or orbits the body, with lag.
  BOOMCAM_MODE_RIG = 1,
  // Over the shoulder.
  BOOMCAM_MODE_SHOULDER = 2,
  // Orbits a body that the game holds still.
  BOOMCAM_MODE_PHOTO = 3,
  // Flies, while the game holds the body still.
  BOOMCAM_MODE_FREE = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum BoomcamMode BoomcamMode;
#else
typedef uint32_t BoomcamMode;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

enum BoomcamShotKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Goes round the body, as the mode does.
  BOOMCAM_SHOT_KIND_ORBIT = 0,
  // Stands at `position`, and looks along `yaw` and `pitch`.
  BOOMCAM_SHOT_KIND_FIXED = 1,
  // Stands at `position`, and turns to follow the body.
  BOOMCAM_SHOT_KIND_TRACKING = 2,
  // Slides along a curve through `points`, and turns to follow the body.
  BOOMCAM_SHOT_KIND_RAIL = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum BoomcamShotKind BoomcamShotKind;
#else
typedef uint32_t BoomcamShotKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What is promised about the camera and the walls.
enum BoomcamClearance
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Walls do not count at present.
  BOOMCAM_CLEARANCE_DISABLED = 0,
  // The camera is clear, at its full distance.
  BOOMCAM_CLEARANCE_CLEAR = 1,
  // The camera is clear, but a wall has brought it in.
  BOOMCAM_CLEARANCE_RETRACTED = 2,
  // The body is in a wall, so the camera holds its last good place.
  BOOMCAM_CLEARANCE_ANCHOR_OVERLAPPED = 3,
  // That place is in a wall too.
  BOOMCAM_CLEARANCE_NO_CLEARANCE = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum BoomcamClearance BoomcamClearance;
#else
typedef uint32_t BoomcamClearance;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A camera, with its settings and its level. Any thread may use it, one at a time.
typedef struct BoomcamCamera BoomcamCamera;

typedef struct BoomcamVector {
  double x;
  double y;
  double z;
} BoomcamVector;

// A number that may be left out.
typedef struct BoomcamOptional {
  uint32_t is_set;
  double value;
} BoomcamOptional;

// A view that the game asks for. Start from zeros. A number that is not set keeps the mode's own value.
typedef struct BoomcamShot {
  uint32_t size;
  // A BoomcamShotKind.
  uint32_t kind;
  // Only the shot with the highest priority is in force.
  double priority;
  // How long it takes to come in and to go out. 0 is a cut.
  double blend_seconds;
  struct BoomcamVector position;
  // A rail's 2 to 16 points. They are copied.
  const struct BoomcamVector *points;
  size_t point_count;
  // The vertical field of view.
  struct BoomcamOptional fov;
  // An orbit's distance, and the most that the player may zoom out to.
  struct BoomcamOptional distance;
  struct BoomcamOptional max_distance;
  // The height above the feet that an orbit looks at, and how far to the right it stands.
  struct BoomcamOptional height;
  struct BoomcamOptional shoulder;
  // The seconds in which the camera's place and its aim close half their gap. 0 is no lag.
  struct BoomcamOptional position_half_life;
  struct BoomcamOptional rotation_half_life;
  // What an orbit eases the aim to, or where a fixed shot looks.
  struct BoomcamOptional yaw;
  struct BoomcamOptional pitch;
  // How far along a rail the camera is, from 0 to 1. If it is not set, the camera stays beside the body.
  struct BoomcamOptional progress;
} BoomcamShot;

// A ball round something to lock on to.
typedef struct BoomcamTarget {
  struct BoomcamVector centre;
  double radius;
} BoomcamTarget;

// A shake, which dies away. Start from zeros.
typedef struct BoomcamImpulse {
  uint32_t size;
  // The same seed always gives the same shake.
  uint32_t seed;
  // The farthest that it moves the camera, the most that it turns it, and how long it lasts.
  double distance;
  double degrees;
  double seconds;
  // The way that it first throws the camera. With zeros it shakes every way.
  struct BoomcamVector direction;
  // It fades with the body's distance from `source`, to nothing at `range`. With a range of 0 it is felt anywhere.
  struct BoomcamVector source;
  double range;
} BoomcamImpulse;

// A rotation, as the engine itself writes it.
typedef struct BoomcamQuaternion {
  double x;
  double y;
  double z;
  double w;
} BoomcamQuaternion;

typedef struct BoomcamOptions {
  uint32_t size;
  // A BoomcamAxes.
  uint32_t axes;
  // 1 where the unit is a metre, and 0.01 in Unreal.
  double metres_per_unit;
} BoomcamOptions;

// One frame's input. Start from boomcam_input_standing, and set the fields that your game has.
typedef struct BoomcamInput {
  uint32_t size;
  // Whether the player stands on something.
  uint32_t grounded;
  // The player's feet and eye, as drawn this frame. The camera pivots round the eye.
  struct BoomcamVector feet;
  struct BoomcamVector eye;
  // The eye's height above the feet when standing.
  double standing_eye_height;
  // In units a second. On a platform, leave out the platform's own.
  struct BoomcamVector velocity;
  // Which way is up. The view follows it at once.
  struct BoomcamVector up;
  // 0 at walking speed or slower, and 1 at sprinting speed.
  double sprint;
  // The body's yaw, if the game steers it rather than the view.
  struct BoomcamOptional heading;
  // This frame's turn from a mouse: left, then up.
  double look[2];
  // A steady turn from a stick, in degrees a second: left, then up.
  double look_rate[2];
  // The free camera's stick, from -1 to 1: right, up and forward.
  double fly[3];
  // This frame's wheel notches and trackpad pixels. Positive zooms in.
  double zoom_notches;
  double zoom_pixels;
  // The viewport's width over its height.
  double aspect;
  // Switches between first person and the last distance used.
  uint32_t cycle_view;
  // Whether the player is flying through walls.
  uint32_t noclip;
  // Whether the player is aiming down the sights.
  uint32_t aiming;
  // Whether to lock on to `target`.
  uint32_t has_target;
  struct BoomcamTarget target;
  // Any number that names what carries the player, or 0 if nothing does. The camera moves and turns with it.
  uint64_t platform;
  struct BoomcamVector platform_position;
  struct BoomcamQuaternion platform_rotation;
  // What is left of a move that the body will make, such as a dodge. It starts after the delay. With 0 seconds there is none.
  struct BoomcamVector expected_offset;
  double expected_delay;
  double expected_seconds;
} BoomcamInput;

// Where the camera stands, and all that follows from it.
typedef struct BoomcamView {
  uint32_t size;
  // A BoomcamMode.
  uint32_t mode;
  struct BoomcamVector position;
  // Unit vectors along the view, and toward the top and the right of the screen. Build your rotation from them.
  struct BoomcamVector forward;
  struct BoomcamVector up;
  struct BoomcamVector right;
  double yaw;
  double pitch;
  // The vertical field of view.
  double fov;
  // The near plane's distance. It shrinks in tight places, so use it every frame.
  double near_plane;
  // The point on the body that the camera keeps in sight.
  struct BoomcamVector pivot;
  // How far back the camera stands, and how far back the player has asked it to.
  double distance;
  double target_distance;
  // The unit vector along which to face the body.
  struct BoomcamVector facing;
  // The first surface under the middle of the screen and beyond the body.
  struct BoomcamVector aim_point;
  // How much of the body to draw, from 0 to 1.
  double body_opacity;
  // How open the hole through whatever hides the body is, from 0 to 1. boomcam_cutaway_at gives its shape.
  double cutaway_strength;
  // That hole's radius round the line from the feet to the eye.
  double cutaway_radius;
  // The strength of a ring round the body's hidden parts, from 0 to 1.
  double outline_strength;
  // A BoomcamClearance.
  uint32_t clearance;
  // Whether to draw a crosshair.
  uint32_t crosshair;
  // Whether the camera is locked on. It is off once the target has been out of sight for too long.
  uint32_t locked;
  // Whether the view has just cut. Drop any history that motion blur or anti-aliasing keeps.
  uint32_t cut;
  // The index of the zone that the body is in, or -1.
  int32_t zone;
  // How many steps the zoom took this frame, for a sound.
  uint32_t zoom_steps;
} BoomcamView;

// How far a ball can travel along a unit vector before it touches either side of a surface, or -1 if it can travel the whole
// length. The ball starts clear. A radius of 0 is a ray.
typedef double (*BoomcamSweep)(void *user,
                               const struct BoomcamVector *from,
                               const struct BoomcamVector *direction,
                               double length,
                               double radius);

// The distance from a point to the nearest surface, or the limit if none is that near.
typedef double (*BoomcamRoom)(void *user, const struct BoomcamVector *at, double limit);

// What stops the camera. Leave out the player, debris and triggers. The callbacks run on the caller's thread, during
// boomcam_update and boomcam_next_target, and must not throw.
typedef struct BoomcamWorld {
  uint32_t size;
  // Handed to each callback.
  void *user;
  BoomcamSweep sweep;
  BoomcamRoom room;
  // May be null. It passes through what the body can be seen through, such as glass and foliage.
  BoomcamSweep sweep_opaque;
  // May be null. It also stops at what can be aimed at, such as enemies. Its radius is always 0.
  BoomcamSweep sweep_aim;
} BoomcamWorld;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Adds a shot, which blends in if it outranks the others, and gives its `id`. At most eight can be pushed at once.
BoomcamStatus boomcam_push_shot(const struct BoomcamCamera *camera, const struct BoomcamShot *shot, uint64_t *id);

// Changes a shot. Its new numbers hold from the next update, with no blend.
BoomcamStatus boomcam_edit_shot(const struct BoomcamCamera *camera, uint64_t id, const struct BoomcamShot *shot);

// Removes a shot, which blends out.
BoomcamStatus boomcam_pop_shot(const struct BoomcamCamera *camera, uint64_t id);

// Sets a zone: a box that asks for a shot while the body is in it. Each of the three `half_edges` runs from its centre to
// the middle of a face. An `index` equal to the number of zones adds one.
BoomcamStatus boomcam_set_zone(const struct BoomcamCamera *camera,
                               size_t index,
                               struct BoomcamVector centre,
                               const struct BoomcamVector *half_edges,
                               const struct BoomcamShot *shot);

// Removes every zone.
BoomcamStatus boomcam_clear_zones(const struct BoomcamCamera *camera);

// Picks what to lock on to, as an index into `targets`, or -1 if there is no other in sight. With a `current` of -1 it is
// the one nearest the middle of the view, and otherwise the next to the right.
BoomcamStatus boomcam_next_target(const struct BoomcamCamera *camera,
                                  const struct BoomcamTarget *targets,
                                  size_t count,
                                  int64_t current,
                                  int64_t *next);

// Adds a shake to those that are running.
BoomcamStatus boomcam_add_impulse(const struct BoomcamCamera *camera, const struct BoomcamImpulse *impulse);

// Says that the feet have been moved and turned, as by a portal or a shift of the world's origin. The camera goes with them,
// and keeps its lag and its blends.
BoomcamStatus boomcam_warp(const struct BoomcamCamera *camera,
                           struct BoomcamVector from,
                           struct BoomcamVector to,
                           struct BoomcamQuaternion rotation);

// Why the last call that failed on this thread did so. The text lasts until another fails there.
const char *boomcam_last_error(void);

// The library's version. If it is less than BOOMCAM_VERSION, the library ignores the fields that it does not know.
uint32_t boomcam_version(void);

// Makes a camera in first person, with the default settings and an empty level.
BoomcamStatus boomcam_create(const struct BoomcamOptions *options, struct BoomcamCamera **camera);

// Makes another camera in the same state, to roll back to or for a second player. The two share one level.
BoomcamStatus boomcam_clone(const struct BoomcamCamera *camera, struct BoomcamCamera **copy);

// Frees a camera that is in no other call. A null one is ignored.
void boomcam_destroy(struct BoomcamCamera *camera);

// Runs one drawn frame of `dt` seconds, once the player has moved.
BoomcamStatus boomcam_update(const struct BoomcamCamera *camera,
                             const struct BoomcamInput *input,
                             double dt,
                             struct BoomcamView *view);

// Turns the movement stick into a direction in the world, of the stick's length. Call it once a frame, before the player
// moves. `look` is the degrees to the left that this frame's input will turn the view.
BoomcamStatus boomcam_move_direction(const struct BoomcamCamera *camera,
                                     double right,
                                     double forward,
                                     double look,
                                     struct BoomcamVector *direction);

// Blends to a BoomcamMode.
BoomcamStatus boomcam_set_mode(const struct BoomcamCamera *camera, uint32_t mode);

// Sets how far back the camera stands, at once. 0 is first person.
BoomcamStatus boomcam_set_distance(const struct BoomcamCamera *camera, double distance);

// Points the camera. A game with an aim of its own calls this every frame.
BoomcamStatus boomcam_set_aim(const struct BoomcamCamera *camera, double yaw, double pitch);

// Drops all lag, blending and shake. Call it after a teleport.
BoomcamStatus boomcam_snap(const struct BoomcamCamera *camera);

// Swings the camera round behind the body.
BoomcamStatus boomcam_recentre(const struct BoomcamCamera *camera);

// Moves the camera to the other shoulder.
BoomcamStatus boomcam_swap_shoulder(const struct BoomcamCamera *camera);

// Fills `input` with a player at rest on the ground, seen in a 16:9 viewport.
BoomcamStatus boomcam_input_standing(const struct BoomcamCamera *camera,
                                     struct BoomcamVector feet,
                                     double eye_height,
                                     struct BoomcamInput *input);

// Changes one setting, such as "rig.shoulder" to "0.8". The value is read as the viewer's console reads it.
BoomcamStatus boomcam_set_setting(const struct BoomcamCamera *camera, const char *key, const char *value);

// Writes a setting's value into a buffer of `capacity` bytes.
BoomcamStatus boomcam_get_setting(const struct BoomcamCamera *camera, const char *key, char *buffer, size_t capacity);

// Replaces all the settings with those of a file that the viewer saved. It takes the file's text, not its path, since
// engines pack their files in ways of their own.
BoomcamStatus boomcam_load_settings(const struct BoomcamCamera *camera, const char *toml);

// How much of a surface at `point` the last view's cutaway dissolves, from 0 to 1. `normal` is its face's.
BoomcamStatus boomcam_cutaway_at(const struct BoomcamCamera *camera,
                                 struct BoomcamVector point,
                                 struct BoomcamVector normal,
                                 double *dissolved);

// Makes the camera ask these callbacks about the level. The table is copied.
BoomcamStatus boomcam_set_world(const struct BoomcamCamera *camera, const struct BoomcamWorld *world);

// Makes these triangles the level, in place of any callbacks. They are copied. `positions` has three numbers for each
// vertex, and `indices` three for each triangle.
BoomcamStatus boomcam_set_mesh(const struct BoomcamCamera *camera,
                               const float *positions,
                               size_t vertex_count,
                               const uint32_t *indices,
                               size_t triangle_count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* BOOMCAM_H */
