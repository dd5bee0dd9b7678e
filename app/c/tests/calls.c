// Every call, as Unreal would make it: Z up, left-handed, in centimetres. It ends at the first check that fails.

#include <assert.h>
#include <math.h>
#include <string.h>

#include "boomcam.h"

#define OK(call) assert((call) == BOOMCAM_STATUS_OK)
#define FAILS(call, status, words) assert((call) == BOOMCAM_STATUS_##status && strstr(boomcam_last_error(), words))
#define NEAR(a, b) assert(fabs((a) - (b)) < 1e-6)

static const BoomcamVector ZERO = {0, 0, 0};
static const BoomcamVector NOT_A_NUMBER = {NAN, 0, 0};
static const BoomcamOptions UNREAL = {sizeof UNREAL, BOOMCAM_AXES_Z_UP_LEFT_HANDED, 0.01};
static BoomcamCamera *camera;
static BoomcamInput input;

static void start(void) {
    boomcam_destroy(camera);
    OK(boomcam_create(&UNREAL, &camera));
    input.size = sizeof input;
    OK(boomcam_input_standing(camera, ZERO, 160, &input));
    OK(boomcam_set_distance(camera, 600));
}

static BoomcamView after(double seconds) {
    BoomcamView view = {.size = sizeof view};
    for (int frame = 0; frame < 10; frame++) {
        OK(boomcam_update(camera, &input, seconds / 10, &view));
    }
    return view;
}

// A wall 3 m behind the origin.
static double sweep(void *user, const BoomcamVector *from, const BoomcamVector *direction, double length, double radius) {
    FAILS(boomcam_snap(user), BUSY, "another call");
    double travel = (radius - 300 - from->x) / direction->x;
    return travel >= 0 && travel <= length ? travel : -1;
}

static double room(void *user, const BoomcamVector *at, double limit) {
    (void)user;
    return fmin(fabs(at->x + 300), limit);
}

static void axes_and_walls(void) {
    assert(boomcam_version() == BOOMCAM_VERSION);
    start();
    FAILS(boomcam_input_standing(camera, NOT_A_NUMBER, 160, &input), OUT_OF_RANGE, "feet");
    BoomcamView view = after(1);
    NEAR(view.position.x, -600);
    NEAR(view.position.z, 160);
    NEAR(view.forward.x + view.right.y + view.up.z, 3);
    BoomcamVector direction;
    OK(boomcam_set_aim(camera, 90, 0));
    OK(boomcam_move_direction(camera, 1, 0.5, 0, &direction));
    NEAR(direction.x, 1);
    NEAR(direction.y, -0.5);
    NEAR(after(1).forward.y, -1);

    start();
    BoomcamWorld world = {.size = sizeof world, .user = camera, .sweep = sweep};
    FAILS(boomcam_set_world(camera, &world), NULL_POINTER, "room");
    world.room = room;
    OK(boomcam_set_world(camera, &world));
    view = after(1);
    // By default the camera rests 70 cm short of a wall.
    NEAR(view.position.x, -230);
    assert(view.clearance == BOOMCAM_CLEARANCE_RETRACTED);
    OK(boomcam_set_distance(camera, 4000));
    assert(after(2).cutaway_strength > 0.9);
    double dissolved;
    OK(boomcam_cutaway_at(camera, (BoomcamVector){-300, 0, 120}, (BoomcamVector){1, 0, 0}, &dissolved));
    assert(dissolved > 0.9);
}

static void settings(void) {
    start();
    char value[8];
    OK(boomcam_set_setting(camera, "fov", "75"));
    OK(boomcam_get_setting(camera, "fov", value, sizeof value));
    assert(strcmp(value, "75") == 0);
    FAILS(boomcam_get_setting(camera, "fov", value, 2), TOO_SMALL, "3 bytes");
    FAILS(boomcam_set_setting(camera, "fow", "75"), UNREADABLE, "fow");
    FAILS(boomcam_set_setting(camera, "fov", "999"), OUT_OF_RANGE, "999");
    FAILS(boomcam_set_setting(camera, "fov", "\xff"), UNREADABLE, "UTF-8");
    FAILS(boomcam_load_settings(camera, "version = 1\n[client.camera]\nfov = \n"), UNREADABLE, "line 3");
    OK(boomcam_load_settings(camera, "\xef\xbb\xbfversion = 1\r\n[client.camera]\r\nfov = 50.0\r\n"));
    OK(boomcam_set_distance(camera, 0));
    NEAR(after(5).fov, 50);
}

static void shots_and_zones(void) {
    start();
    BoomcamShot shot = {.size = sizeof shot, .kind = BOOMCAM_SHOT_KIND_TRACKING, .position = {100, 500, 300}};
    uint64_t id;
    OK(boomcam_push_shot(camera, &shot, &id));
    NEAR(after(1).position.y, 500);
    BoomcamVector points[] = {{-900, 400, 200}, {900, 400, 200}};
    shot = (BoomcamShot){.size = sizeof shot, .kind = BOOMCAM_SHOT_KIND_RAIL, .points = points, .point_count = 2};
    shot.progress = (BoomcamOptional){1, 1.0};
    OK(boomcam_edit_shot(camera, id, &shot));
    NEAR(after(1).position.x, 900);
    OK(boomcam_pop_shot(camera, id));
    FAILS(boomcam_pop_shot(camera, id), NO_SUCH_SHOT, "popped");

    BoomcamShot close = {.size = sizeof close, .max_distance = {1, 200}};
    BoomcamVector edges[] = {{100, 0, 0}, {0, 100, 0}, {0, 0, 100}};
    FAILS(boomcam_set_zone(camera, 1, ZERO, edges, &close), OUT_OF_RANGE, "0 zones");
    OK(boomcam_set_zone(camera, 0, (BoomcamVector){900, 0, 0}, edges, &close));
    assert(after(1).zone == -1);
    OK(boomcam_set_zone(camera, 0, ZERO, edges, &close));
    BoomcamView view = after(2);
    assert(view.zone == 0 && view.distance < 200.1);
    OK(boomcam_clear_zones(camera));
    assert(after(1).zone == -1);
}

static void action(void) {
    start();
    after(1);
    BoomcamTarget targets[] = {{{900, 800, 100}, 100}, {{900, 0, 100}, 100}};
    int64_t next;
    OK(boomcam_next_target(camera, targets, 2, -1, &next));
    assert(next == 1);
    input.has_target = 1;
    input.target = targets[1];
    assert(after(1).locked);

    start();
    OK(boomcam_set_mode(camera, BOOMCAM_MODE_SHOULDER));
    double side = after(2).position.y;
    OK(boomcam_swap_shoulder(camera));
    assert(side > 10 && after(2).position.y < -10);

    start();
    after(1);
    BoomcamCamera *before;
    OK(boomcam_clone(camera, &before));
    BoomcamImpulse impulse = {.size = sizeof impulse, .distance = 50, .seconds = 2, .direction = {0, 0, 1}};
    OK(boomcam_add_impulse(camera, &impulse));
    assert(fabs(after(0.03).position.z - 160) > 5);
    boomcam_destroy(camera);
    camera = before;
    NEAR(after(0.03).position.z, 160);
    // A quarter turn about Z takes X to Y.
    OK(boomcam_warp(camera, ZERO, ZERO, (BoomcamQuaternion){0, 0, sqrt(0.5), sqrt(0.5)}));
    NEAR(after(0.1).forward.y, 1);
    OK(boomcam_recentre(camera));
    OK(boomcam_snap(camera));
}

static void null_pointers(void) {
    start();
    BoomcamView view = {.size = sizeof view};
    BoomcamShot shot = {.size = sizeof shot};
    uint64_t id;
    FAILS(boomcam_create(NULL, &camera), NULL_POINTER, "BoomcamOptions");
    FAILS(boomcam_create(&UNREAL, NULL), NULL_POINTER, "camera");
    FAILS(boomcam_clone(camera, NULL), NULL_POINTER, "copy");
    FAILS(boomcam_update(NULL, &input, 0.1, &view), NULL_POINTER, "camera");
    FAILS(boomcam_update(camera, NULL, 0.1, &view), NULL_POINTER, "BoomcamInput");
    FAILS(boomcam_update(camera, &input, 0.1, NULL), NULL_POINTER, "BoomcamView");
    FAILS(boomcam_set_world(camera, NULL), NULL_POINTER, "BoomcamWorld");
    FAILS(boomcam_set_mesh(camera, NULL, 3, NULL, 1), NULL_POINTER, "positions");
    FAILS(boomcam_set_setting(camera, NULL, "1"), NULL_POINTER, "key");
    FAILS(boomcam_get_setting(camera, "fov", NULL, 9), NULL_POINTER, "buffer");
    FAILS(boomcam_load_settings(camera, NULL), NULL_POINTER, "toml");
    FAILS(boomcam_push_shot(camera, NULL, &id), NULL_POINTER, "BoomcamShot");
    FAILS(boomcam_push_shot(camera, &shot, NULL), NULL_POINTER, "id");
    FAILS(boomcam_set_zone(camera, 0, ZERO, NULL, &shot), NULL_POINTER, "half_edges");
    FAILS(boomcam_add_impulse(camera, NULL), NULL_POINTER, "BoomcamImpulse");
    FAILS(boomcam_move_direction(camera, 0, 1, 0, NULL), NULL_POINTER, "direction");
}

static void short_structs_and_bad_numbers(void) {
    start();
    BoomcamView view = {.size = sizeof view - 4};
    input.look[0] = 30;
    FAILS(boomcam_update(camera, &input, 0.1, &view), TOO_SMALL, "BoomcamView");
    view.size = sizeof view;
    FAILS(boomcam_update(camera, &input, NAN, &view), OUT_OF_RANGE, "dt");
    input.feet = NOT_A_NUMBER;
    FAILS(boomcam_update(camera, &input, 0.1, &view), OUT_OF_RANGE, "feet");
    input.size = 0;
    FAILS(boomcam_update(camera, &input, 0.1, &view), TOO_SMALL, "BoomcamInput");
    input.size = sizeof input;
    OK(boomcam_input_standing(camera, ZERO, 160, &input));
    NEAR(after(1).yaw, 0);

    BoomcamOptions options = {sizeof options, 4, 1};
    FAILS(boomcam_create(&options, &camera), OUT_OF_RANGE, "axes");
    options = (BoomcamOptions){sizeof options, 0, NAN};
    FAILS(boomcam_create(&options, &camera), OUT_OF_RANGE, "metres_per_unit");
    FAILS(boomcam_set_mode(camera, 5), OUT_OF_RANGE, "mode");
    FAILS(boomcam_set_aim(camera, NAN, 0), OUT_OF_RANGE, "aim");
    FAILS(boomcam_set_distance(camera, INFINITY), OUT_OF_RANGE, "distance");
    FAILS(boomcam_warp(camera, ZERO, NOT_A_NUMBER, (BoomcamQuaternion){0, 0, 0, 1}), OUT_OF_RANGE, "to");
    float positions[9] = {NAN};
    uint32_t indices[] = {0, 1, 2};
    FAILS(boomcam_set_mesh(camera, positions, 2, indices, 1), OUT_OF_RANGE, "2 vertices");
    FAILS(boomcam_set_mesh(camera, positions, 3, indices, 1), OUT_OF_RANGE, "corner");
}

int main(void) {
    axes_and_walls();
    settings();
    shots_and_zones();
    action();
    null_pointers();
    short_structs_and_bad_numbers();
    boomcam_destroy(camera);
    return 0;
}
