// Plays a trace through the camera, in a level of triangles, and prints where the camera stands and looks in each frame.
//
// Standard input holds numbers: the axes, the metres in a unit, the mode, the eye's height and the number of triangles; nine
// for each triangle; and then, for each frame, the feet, the velocity, the look left and up, the wheel and the time step.

#include <stdio.h>
#include <stdlib.h>

#include "boomcam.h"

static void check(BoomcamStatus status) {
    if (status != BOOMCAM_STATUS_OK) {
        fprintf(stderr, "error: %s\n", boomcam_last_error());
        exit(1);
    }
}

static double read_number(void) {
    double number;
    if (scanf("%lf", &number) != 1) {
        fprintf(stderr, "error: the input ends too soon\n");
        exit(1);
    }
    return number;
}

static int read_vector(BoomcamVector *vector) {
    return scanf("%lf %lf %lf", &vector->x, &vector->y, &vector->z) == 3;
}

static void read_level(BoomcamCamera *camera) {
    size_t triangles = (size_t)read_number();
    float *positions = calloc(triangles, 9 * sizeof(float));
    uint32_t *indices = calloc(triangles, 3 * sizeof(uint32_t));
    for (size_t index = 0; positions && indices && index < 9 * triangles; index++) {
        positions[index] = (float)read_number();
        indices[index / 3] = (uint32_t)(index / 3);
    }
    check(boomcam_set_mesh(camera, positions, 3 * triangles, indices, triangles));
    free(positions);
    free(indices);
}

int main(void) {
    BoomcamOptions options = {.size = sizeof options};
    options.axes = (uint32_t)read_number();
    options.metres_per_unit = read_number();
    BoomcamCamera *camera = NULL;
    check(boomcam_create(&options, &camera));
    check(boomcam_set_mode(camera, (uint32_t)read_number()));
    double eye_height = read_number();
    read_level(camera);

    BoomcamVector feet, velocity;
    while (read_vector(&feet) && read_vector(&velocity)) {
        BoomcamInput input = {.size = sizeof input};
        check(boomcam_input_standing(camera, feet, eye_height, &input));
        input.velocity = velocity;
        input.look[0] = read_number();
        input.look[1] = read_number();
        input.zoom_notches = read_number();
        BoomcamView view = {.size = sizeof view};
        check(boomcam_update(camera, &input, read_number(), &view));
        printf("%.17g %.17g %.17g ", view.position.x, view.position.y, view.position.z);
        printf("%.17g %.17g %.17g\n", view.forward.x, view.forward.y, view.forward.z);
    }
    boomcam_destroy(camera);
    return 0;
}
