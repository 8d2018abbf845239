/* The twins of viewrig.h's functions, which take a game's axes first. Its section 9 says how they
 * work. .ci/generate writes this file. */

#ifndef VIEWRIG_AXES_H
#define VIEWRIG_AXES_H

#include "viewrig.h"

#ifdef __cplusplus
extern "C" {
#endif

VIEWRIG_API uint32_t viewrig_batch_add_in(
    viewrig_axes const *axes, viewrig_batch *batch, viewrig_header const *config, uint64_t *id,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_batch_add_impulse_in(
    viewrig_axes const *axes, viewrig_batch *batch, uint64_t id, viewrig_impulse const *impulse,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_batch_add_or_replace_impulse_in(
    viewrig_axes const *axes, viewrig_batch *batch, uint64_t id, viewrig_impulse const *impulse,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_batch_all_sweeps_in(
    viewrig_axes const *axes, viewrig_batch const *batch, float dt, viewrig_array shots,
    viewrig_array anchors, viewrig_array_mut sweeps, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_batch_draw_in(
    viewrig_axes const *axes, viewrig_batch const *batch, uint64_t id,
    viewrig_assets const *assets, viewrig_sink const *sink, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_batch_inherit_in(
    viewrig_axes const *axes, viewrig_batch *batch, uint64_t id, viewrig_shot const *on_screen,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_batch_inspect_in(
    viewrig_axes const *axes, viewrig_batch const *batch, uint64_t id, viewrig_camera_info *info,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_batch_set_config_in(
    viewrig_axes const *axes, viewrig_batch *batch, uint64_t id, viewrig_header const *config,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_batch_set_view_in(
    viewrig_axes const *axes, viewrig_batch *batch, uint64_t id, viewrig_orbit_view view,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_batch_shift_origin_in(
    viewrig_axes const *axes, viewrig_batch *batch, viewrig_vec3 new_origin, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_batch_step_in(
    viewrig_axes const *axes, viewrig_batch *batch, viewrig_assets const *assets, float dt,
    viewrig_batch_io const *io, uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_batch_step_range_in(
    viewrig_axes const *axes, viewrig_batch *batch, size_t first, size_t count,
    viewrig_assets const *assets, float dt, viewrig_batch_io const *io, uint32_t *status,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_batch_sweeps_in(
    viewrig_axes const *axes, viewrig_batch const *batch, viewrig_array shots,
    viewrig_array_mut sweeps, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_batch_take_over_in(
    viewrig_axes const *axes, viewrig_batch *batch, uint64_t id, viewrig_pose const *pose,
    viewrig_vec3 target, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_batch_teleport_in(
    viewrig_axes const *axes, viewrig_batch *batch, uint64_t id, viewrig_vec3 delta,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_batch_view_in(
    viewrig_axes const *axes, viewrig_batch const *batch, uint64_t id, viewrig_orbit_view *view,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_camera_add_impulse_in(
    viewrig_axes const *axes, viewrig_camera *camera, viewrig_impulse const *impulse,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_camera_add_or_replace_impulse_in(
    viewrig_axes const *axes, viewrig_camera *camera, viewrig_impulse const *impulse,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_camera_draw_in(
    viewrig_axes const *axes, viewrig_camera const *camera, viewrig_assets const *assets,
    viewrig_sink const *sink, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_camera_inherit_in(
    viewrig_axes const *axes, viewrig_camera *camera, viewrig_shot const *on_screen,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_camera_init_in(
    viewrig_axes const *axes, void *memory, size_t size, viewrig_header const *config,
    viewrig_camera **camera, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_camera_inspect_in(
    viewrig_axes const *axes, viewrig_camera const *camera, viewrig_camera_info *info,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_camera_set_config_in(
    viewrig_axes const *axes, viewrig_camera *camera, viewrig_header const *config,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_camera_set_view_in(
    viewrig_axes const *axes, viewrig_camera *camera, viewrig_orbit_view view,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_camera_shift_origin_in(
    viewrig_axes const *axes, viewrig_camera *camera, viewrig_vec3 new_origin,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_camera_step_in(
    viewrig_axes const *axes, viewrig_camera *camera, viewrig_assets const *assets, float dt,
    void const *input, size_t size, viewrig_shot *shot, uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_camera_sweep_in(
    viewrig_axes const *axes, viewrig_camera const *camera, viewrig_shot const *shot,
    viewrig_sweep *sweep, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_camera_sweeps_in(
    viewrig_axes const *axes, viewrig_camera const *camera, float dt, viewrig_shot const *shot,
    viewrig_vec3 anchor, viewrig_array_mut sweeps, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_camera_take_over_in(
    viewrig_axes const *axes, viewrig_camera *camera, viewrig_pose const *pose,
    viewrig_vec3 target, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_camera_teleport_in(
    viewrig_axes const *axes, viewrig_camera *camera, viewrig_vec3 delta, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_camera_view_in(
    viewrig_axes const *axes, viewrig_camera const *camera, viewrig_orbit_view *view,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_crossfade_blend_in(
    viewrig_axes const *axes, viewrig_crossfade *crossfade, viewrig_shot const *from,
    viewrig_shot const *to, float weight, viewrig_shot *shot, uint32_t *status,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_cull_boxes_in(
    viewrig_axes const *axes, viewrig_shot const *shot, uint32_t far_plane, viewrig_array boxes,
    viewrig_array_mut visible, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_cull_points_in(
    viewrig_axes const *axes, viewrig_shot const *shot, uint32_t far_plane, viewrig_array points,
    viewrig_array_mut visible, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_cull_spheres_in(
    viewrig_axes const *axes, viewrig_shot const *shot, uint32_t far_plane, viewrig_array spheres,
    viewrig_array_mut visible, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_damp_in(
    viewrig_axes const *axes, viewrig_vec3 *value, viewrig_vec3 goal, float time_constant,
    float dt, uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_damp_moving_in(
    viewrig_axes const *axes, viewrig_vec3 *value, viewrig_vec3 previous_goal, viewrig_vec3 goal,
    float time_constant, float dt, uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_add_camera_in(
    viewrig_axes const *axes, viewrig_director *director, char const *camera,
    viewrig_header const *config, viewrig_settings const *settings, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_add_impulse_in(
    viewrig_axes const *axes, viewrig_director *director, viewrig_impulse const *impulse,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_add_or_replace_impulse_in(
    viewrig_axes const *axes, viewrig_director *director, viewrig_impulse const *impulse,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_answer_in(
    viewrig_axes const *axes, viewrig_director *director, float const *hits, size_t count,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_config_in(
    viewrig_axes const *axes, viewrig_director const *director, char const *camera,
    viewrig_header *config, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_draw_in(
    viewrig_axes const *axes, viewrig_director const *director, viewrig_sink const *sink,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_inspect_in(
    viewrig_axes const *axes, viewrig_director const *director, char const *camera,
    viewrig_directed_info *info, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_origin_in(
    viewrig_axes const *axes, viewrig_director const *director, viewrig_origin *origin,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_set_config_in(
    viewrig_axes const *axes, viewrig_director *director, char const *camera,
    viewrig_header const *config, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_set_effect_in(
    viewrig_axes const *axes, viewrig_director *director, char const *camera,
    viewrig_header const *config, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_set_group_in(
    viewrig_axes const *axes, viewrig_director *director, char const *name,
    viewrig_clear_shot const *config, char const *const *cameras, size_t count,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_set_level_origin_in(
    viewrig_axes const *axes, viewrig_director *director, viewrig_vec3 origin,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_set_rail_in(
    viewrig_axes const *axes, viewrig_director *director, char const *name,
    viewrig_curve const *curve, uint32_t *index, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_set_settings_in(
    viewrig_axes const *axes, viewrig_director *director, char const *camera,
    viewrig_settings const *settings, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_set_track_in(
    viewrig_axes const *axes, viewrig_director *director, char const *name,
    viewrig_keys const *keys, uint32_t *index, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_set_view_in(
    viewrig_axes const *axes, viewrig_director *director, char const *camera,
    viewrig_orbit_view view, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_set_zone_in(
    viewrig_axes const *axes, viewrig_director *director, char const *name,
    viewrig_zone const *zone, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_settings_in(
    viewrig_axes const *axes, viewrig_director const *director, char const *camera,
    viewrig_settings *settings, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_shift_origin_in(
    viewrig_axes const *axes, viewrig_director *director, viewrig_vec3 new_origin,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_shot_in(
    viewrig_axes const *axes, viewrig_director const *director, viewrig_shot *shot,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_step_in(
    viewrig_axes const *axes, viewrig_director *director, viewrig_frame const *frame,
    viewrig_shot *shot, uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_step_answered_in(
    viewrig_axes const *axes, viewrig_director *director, viewrig_frame const *frame,
    viewrig_physics const *physics, viewrig_shot *shot, uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_step_late_in(
    viewrig_axes const *axes, viewrig_director *director, viewrig_frame const *frame,
    viewrig_shot *shot, uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_sweeps_in(
    viewrig_axes const *axes, viewrig_director const *director, viewrig_array_mut sweeps,
    size_t *count, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_teleport_in(
    viewrig_axes const *axes, viewrig_director *director, viewrig_vec3 delta, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_unshaken_in(
    viewrig_axes const *axes, viewrig_director const *director, viewrig_shot *shot,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_director_view_in(
    viewrig_axes const *axes, viewrig_director const *director, char const *camera,
    viewrig_orbit_view *view, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_effects_add_impulse_in(
    viewrig_axes const *axes, viewrig_effects *effects, viewrig_impulse const *impulse,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_effects_add_or_replace_impulse_in(
    viewrig_axes const *axes, viewrig_effects *effects, viewrig_impulse const *impulse,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_effects_draw_in(
    viewrig_axes const *axes, viewrig_effects const *effects, viewrig_sink const *sink,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_effects_inspect_in(
    viewrig_axes const *axes, viewrig_effects const *effects, viewrig_shot *shot,
    viewrig_shot *unshaken, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_effects_set_in(
    viewrig_axes const *axes, viewrig_effects *effects, viewrig_header const *config,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_effects_shift_origin_in(
    viewrig_axes const *axes, viewrig_effects *effects, viewrig_vec3 new_origin,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_effects_step_in(
    viewrig_axes const *axes, viewrig_effects *effects, float dt, viewrig_shot const *given,
    viewrig_vec3 const *anchor, viewrig_physics const *physics, viewrig_shot *shot,
    uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_effects_teleport_in(
    viewrig_axes const *axes, viewrig_effects *effects, viewrig_vec3 delta, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_fit_about_in(
    viewrig_axes const *axes, viewrig_pose const *pose, viewrig_lens const *lens,
    viewrig_array spheres, viewrig_fit_limits const *limits, viewrig_vec3 pivot,
    viewrig_shot *shot, uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_fit_closest_in(
    viewrig_axes const *axes, viewrig_pose const *pose, viewrig_lens const *lens,
    viewrig_array spheres, viewrig_fit_limits const *limits, viewrig_shot *shot, uint32_t *status,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_fit_zoom_in(
    viewrig_axes const *axes, viewrig_pose const *pose, viewrig_lens const *lens,
    viewrig_array spheres, viewrig_fit_limits const *limits, viewrig_shot *shot, uint32_t *status,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_index_init_in(
    viewrig_axes const *axes, void *memory, size_t size, viewrig_sight const *config,
    viewrig_array subjects, viewrig_index **index, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_index_look_in(
    viewrig_axes const *axes, viewrig_index const *index, size_t first, size_t count,
    viewrig_look const *io, uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_input_default_in(
    viewrig_axes const *axes, uint32_t kind, void *input, size_t size, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_interpolator_push_in(
    viewrig_axes const *axes, viewrig_interpolator *interpolator, viewrig_shot const *shot,
    uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_interpolator_sample_in(
    viewrig_axes const *axes, viewrig_interpolator *interpolator, float fraction,
    viewrig_shot *shot, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_interpolator_shift_origin_in(
    viewrig_axes const *axes, viewrig_interpolator *interpolator, viewrig_vec3 new_origin,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_leash_angle_in(
    viewrig_axes const *axes, viewrig_pose *pose, viewrig_lens const *lens, viewrig_vec3 target,
    viewrig_vec2 screen, float distance, float pitch, float turn, uint32_t *status,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_leash_position_in(
    viewrig_axes const *axes, viewrig_pose *pose, viewrig_vec3 target, float distance,
    float height, uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_lens_field_of_view_in(
    viewrig_axes const *axes, viewrig_lens const *lens, viewrig_vec2 *radians,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_lens_fitted_in(
    viewrig_axes const *axes, viewrig_lens const *lens, float aspect, uint32_t gate,
    viewrig_lens *result, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_lens_jittered_in(
    viewrig_axes const *axes, viewrig_lens const *lens, viewrig_vec2 pixels, uint32_t width,
    uint32_t height, viewrig_lens *result, viewrig_error *error);
VIEWRIG_API viewrig_lens viewrig_lens_orthographic_in(
    viewrig_axes const *axes, float height, float aspect);
VIEWRIG_API viewrig_lens viewrig_lens_perspective_in(
    viewrig_axes const *axes, float fov_y, float aspect);
VIEWRIG_API viewrig_lens viewrig_lens_perspective_horizontal_in(
    viewrig_axes const *axes, float fov_x, float aspect);
VIEWRIG_API viewrig_lens viewrig_lens_physical_in(
    viewrig_axes const *axes, float focal_length, viewrig_vec2 sensor);
VIEWRIG_API uint32_t viewrig_look_at_in(
    viewrig_axes const *axes, viewrig_pose *pose, viewrig_vec3 point, uint32_t *status,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_multi_view_create_in(
    viewrig_axes const *axes, viewrig_display const *display, viewrig_player const *player,
    uint32_t far_plane, viewrig_multi_view **views, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_multi_view_cull_in(
    viewrig_axes const *axes, viewrig_multi_view const *views, viewrig_array spheres,
    viewrig_array_mut visible, viewrig_frustum *frustum, uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_multi_view_cull_ahead_in(
    viewrig_axes const *axes, viewrig_multi_view *views, viewrig_shot const *unshaken,
    viewrig_head_motion motion, viewrig_array spheres, viewrig_array_mut visible,
    viewrig_frustum *frustum, uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_multi_view_inspect_in(
    viewrig_axes const *axes, viewrig_multi_view const *views, size_t *count, viewrig_pose *head,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_multi_view_set_player_in(
    viewrig_axes const *axes, viewrig_multi_view *views, viewrig_player const *player,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_multi_view_shift_origin_in(
    viewrig_axes const *axes, viewrig_multi_view *views, viewrig_vec3 new_origin,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_multi_view_shots_in(
    viewrig_axes const *axes, viewrig_multi_view const *views, viewrig_array_mut shots,
    viewrig_array_mut previous, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_multi_view_update_in(
    viewrig_axes const *axes, viewrig_multi_view *views, viewrig_shot const *unshaken,
    viewrig_tracking const *tracking, uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_origin_follow_in(
    viewrig_axes const *axes, viewrig_floating_origin *origin, viewrig_origin const *world,
    uint32_t *moved, viewrig_vec3 *new_origin, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_origin_init_in(
    viewrig_axes const *axes, void *memory, size_t size, viewrig_origin const *position,
    float radius, viewrig_floating_origin **origin, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_origin_position_in(
    viewrig_axes const *axes, viewrig_floating_origin const *origin, viewrig_origin *position,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_origin_to_local_in(
    viewrig_axes const *axes, viewrig_floating_origin const *origin, viewrig_array world,
    viewrig_array_mut local, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_origin_to_world_in(
    viewrig_axes const *axes, viewrig_floating_origin const *origin, viewrig_array local,
    viewrig_array_mut world, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_rail_at_in(
    viewrig_axes const *axes, viewrig_rail const *rail, float place, viewrig_rail_place *found,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_rail_draw_in(
    viewrig_axes const *axes, viewrig_rail const *rail, viewrig_sink const *sink,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_rail_init_in(
    viewrig_axes const *axes, void *memory, size_t size, viewrig_curve const *curve,
    viewrig_rail **rail, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_rail_measure_in(
    viewrig_axes const *axes, viewrig_rail const *rail, float *length, float *stray,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_rail_memory_in(
    viewrig_axes const *axes, viewrig_curve const *curve, viewrig_memory *needed,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_rail_nearest_in(
    viewrig_axes const *axes, viewrig_rail const *rail, viewrig_vec3 point,
    viewrig_rail_place *found, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_rail_shift_origin_in(
    viewrig_axes const *axes, viewrig_rail *rail, viewrig_vec3 new_origin, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_rotate_into_in(
    viewrig_axes const *axes, viewrig_pose *pose, viewrig_lens const *lens, viewrig_vec3 point,
    viewrig_rect zone, uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_rotate_levenberg_marquardt_in(
    viewrig_axes const *axes, viewrig_pose *pose, viewrig_lens const *lens, viewrig_vec3 point,
    viewrig_vec2 screen, float tolerance, viewrig_convergence *convergence, uint32_t *status,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_rotate_newton_in(
    viewrig_axes const *axes, viewrig_pose *pose, viewrig_lens const *lens, viewrig_vec3 point,
    viewrig_vec2 screen, float tolerance, viewrig_convergence *convergence, uint32_t *status,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_rotate_to_in(
    viewrig_axes const *axes, viewrig_pose *pose, viewrig_lens const *lens, viewrig_vec3 point,
    viewrig_vec2 screen, uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_scene_impulse_in(
    viewrig_axes const *axes, viewrig_scene const *scene, char const *name,
    viewrig_impulse *impulse, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_screen_to_ray_in(
    viewrig_axes const *axes, viewrig_shot const *shot, viewrig_vec2 screen, viewrig_ray *ray,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_set_defaults_in(
    viewrig_axes const *axes, viewrig_header *header, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_shot_between_in(
    viewrig_axes const *axes, viewrig_shot const *previous, viewrig_shot const *current,
    float fraction, viewrig_shot *shot, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_shot_frustum_in(
    viewrig_axes const *axes, viewrig_shot const *shot, viewrig_frustum *frustum,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_shot_matrices_in(
    viewrig_axes const *axes, viewrig_shot const *shot, viewrig_clip_space const *clip,
    viewrig_matrices *matrices, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_snap_to_pixels_in(
    viewrig_axes const *axes, viewrig_pose *pose, float pixel_size, viewrig_vec2 *remainder,
    uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_split_screen_in(
    viewrig_axes const *axes, viewrig_shot const *shared, viewrig_vec3 first, viewrig_vec3 second,
    viewrig_split_limits const *limits, viewrig_split *split, uint32_t *status,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_spring_in(
    viewrig_axes const *axes, viewrig_vec3 *value, viewrig_vec3 *velocity,
    viewrig_vec3 previous_goal, viewrig_vec3 goal, float time_constant, float dt, uint32_t *status,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_track_init_in(
    viewrig_axes const *axes, void *memory, size_t size, viewrig_keys const *keys,
    viewrig_track **track, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_translate_into_in(
    viewrig_axes const *axes, viewrig_pose *pose, viewrig_lens const *lens, viewrig_vec3 point,
    viewrig_rect zone, uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_translate_to_in(
    viewrig_axes const *axes, viewrig_pose *pose, viewrig_lens const *lens, viewrig_vec3 point,
    viewrig_vec2 screen, float depth, uint32_t *status, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_world_to_screen_in(
    viewrig_axes const *axes, viewrig_shot const *shot, viewrig_array points,
    viewrig_array_mut screen, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_zone_draw_in(
    viewrig_axes const *axes, viewrig_placed_zone const *zone, viewrig_sink const *sink,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_zone_init_in(
    viewrig_axes const *axes, void *memory, size_t size, viewrig_zone const *zone,
    uint64_t const *ids, viewrig_placed_zone **placed, viewrig_error *error);
VIEWRIG_API uint32_t viewrig_zone_shift_origin_in(
    viewrig_axes const *axes, viewrig_placed_zone *zone, viewrig_vec3 new_origin,
    viewrig_error *error);
VIEWRIG_API uint32_t viewrig_zone_submit_in(
    viewrig_axes const *axes, viewrig_placed_zone *zone, viewrig_vec3 hero,
    viewrig_selector *selector, viewrig_error *error);

#ifdef VIEWRIG_GAME_AXES
static const viewrig_axes viewrig_game_axes = VIEWRIG_GAME_AXES;

static inline void viewrig_fill_defaults(viewrig_header *header) {
    viewrig_set_defaults_in(&viewrig_game_axes, header, NULL);
}

#define VIEWRIG_IN(twin, ...) twin(&viewrig_game_axes, __VA_ARGS__)
#define viewrig_batch_add(...) VIEWRIG_IN(viewrig_batch_add_in, __VA_ARGS__)
#define viewrig_batch_add_impulse(...) VIEWRIG_IN(viewrig_batch_add_impulse_in, __VA_ARGS__)
#define viewrig_batch_add_or_replace_impulse(...) VIEWRIG_IN(viewrig_batch_add_or_replace_impulse_in, __VA_ARGS__)
#define viewrig_batch_all_sweeps(...) VIEWRIG_IN(viewrig_batch_all_sweeps_in, __VA_ARGS__)
#define viewrig_batch_draw(...) VIEWRIG_IN(viewrig_batch_draw_in, __VA_ARGS__)
#define viewrig_batch_inherit(...) VIEWRIG_IN(viewrig_batch_inherit_in, __VA_ARGS__)
#define viewrig_batch_inspect(...) VIEWRIG_IN(viewrig_batch_inspect_in, __VA_ARGS__)
#define viewrig_batch_set_config(...) VIEWRIG_IN(viewrig_batch_set_config_in, __VA_ARGS__)
#define viewrig_batch_set_view(...) VIEWRIG_IN(viewrig_batch_set_view_in, __VA_ARGS__)
#define viewrig_batch_shift_origin(...) VIEWRIG_IN(viewrig_batch_shift_origin_in, __VA_ARGS__)
#define viewrig_batch_step(...) VIEWRIG_IN(viewrig_batch_step_in, __VA_ARGS__)
#define viewrig_batch_step_range(...) VIEWRIG_IN(viewrig_batch_step_range_in, __VA_ARGS__)
#define viewrig_batch_sweeps(...) VIEWRIG_IN(viewrig_batch_sweeps_in, __VA_ARGS__)
#define viewrig_batch_take_over(...) VIEWRIG_IN(viewrig_batch_take_over_in, __VA_ARGS__)
#define viewrig_batch_teleport(...) VIEWRIG_IN(viewrig_batch_teleport_in, __VA_ARGS__)
#define viewrig_batch_view(...) VIEWRIG_IN(viewrig_batch_view_in, __VA_ARGS__)
#define viewrig_camera_add_impulse(...) VIEWRIG_IN(viewrig_camera_add_impulse_in, __VA_ARGS__)
#define viewrig_camera_add_or_replace_impulse(...) VIEWRIG_IN(viewrig_camera_add_or_replace_impulse_in, __VA_ARGS__)
#define viewrig_camera_draw(...) VIEWRIG_IN(viewrig_camera_draw_in, __VA_ARGS__)
#define viewrig_camera_inherit(...) VIEWRIG_IN(viewrig_camera_inherit_in, __VA_ARGS__)
#define viewrig_camera_init(...) VIEWRIG_IN(viewrig_camera_init_in, __VA_ARGS__)
#define viewrig_camera_inspect(...) VIEWRIG_IN(viewrig_camera_inspect_in, __VA_ARGS__)
#define viewrig_camera_set_config(...) VIEWRIG_IN(viewrig_camera_set_config_in, __VA_ARGS__)
#define viewrig_camera_set_view(...) VIEWRIG_IN(viewrig_camera_set_view_in, __VA_ARGS__)
#define viewrig_camera_shift_origin(...) VIEWRIG_IN(viewrig_camera_shift_origin_in, __VA_ARGS__)
#define viewrig_camera_step(...) VIEWRIG_IN(viewrig_camera_step_in, __VA_ARGS__)
#define viewrig_camera_sweep(...) VIEWRIG_IN(viewrig_camera_sweep_in, __VA_ARGS__)
#define viewrig_camera_sweeps(...) VIEWRIG_IN(viewrig_camera_sweeps_in, __VA_ARGS__)
#define viewrig_camera_take_over(...) VIEWRIG_IN(viewrig_camera_take_over_in, __VA_ARGS__)
#define viewrig_camera_teleport(...) VIEWRIG_IN(viewrig_camera_teleport_in, __VA_ARGS__)
#define viewrig_camera_view(...) VIEWRIG_IN(viewrig_camera_view_in, __VA_ARGS__)
#define viewrig_crossfade_blend(...) VIEWRIG_IN(viewrig_crossfade_blend_in, __VA_ARGS__)
#define viewrig_cull_boxes(...) VIEWRIG_IN(viewrig_cull_boxes_in, __VA_ARGS__)
#define viewrig_cull_points(...) VIEWRIG_IN(viewrig_cull_points_in, __VA_ARGS__)
#define viewrig_cull_spheres(...) VIEWRIG_IN(viewrig_cull_spheres_in, __VA_ARGS__)
#define viewrig_damp(...) VIEWRIG_IN(viewrig_damp_in, __VA_ARGS__)
#define viewrig_damp_moving(...) VIEWRIG_IN(viewrig_damp_moving_in, __VA_ARGS__)
#define viewrig_director_add_camera(...) VIEWRIG_IN(viewrig_director_add_camera_in, __VA_ARGS__)
#define viewrig_director_add_impulse(...) VIEWRIG_IN(viewrig_director_add_impulse_in, __VA_ARGS__)
#define viewrig_director_add_or_replace_impulse(...) VIEWRIG_IN(viewrig_director_add_or_replace_impulse_in, __VA_ARGS__)
#define viewrig_director_answer(...) VIEWRIG_IN(viewrig_director_answer_in, __VA_ARGS__)
#define viewrig_director_config(...) VIEWRIG_IN(viewrig_director_config_in, __VA_ARGS__)
#define viewrig_director_draw(...) VIEWRIG_IN(viewrig_director_draw_in, __VA_ARGS__)
#define viewrig_director_inspect(...) VIEWRIG_IN(viewrig_director_inspect_in, __VA_ARGS__)
#define viewrig_director_origin(...) VIEWRIG_IN(viewrig_director_origin_in, __VA_ARGS__)
#define viewrig_director_set_config(...) VIEWRIG_IN(viewrig_director_set_config_in, __VA_ARGS__)
#define viewrig_director_set_effect(...) VIEWRIG_IN(viewrig_director_set_effect_in, __VA_ARGS__)
#define viewrig_director_set_group(...) VIEWRIG_IN(viewrig_director_set_group_in, __VA_ARGS__)
#define viewrig_director_set_level_origin(...) VIEWRIG_IN(viewrig_director_set_level_origin_in, __VA_ARGS__)
#define viewrig_director_set_rail(...) VIEWRIG_IN(viewrig_director_set_rail_in, __VA_ARGS__)
#define viewrig_director_set_settings(...) VIEWRIG_IN(viewrig_director_set_settings_in, __VA_ARGS__)
#define viewrig_director_set_track(...) VIEWRIG_IN(viewrig_director_set_track_in, __VA_ARGS__)
#define viewrig_director_set_view(...) VIEWRIG_IN(viewrig_director_set_view_in, __VA_ARGS__)
#define viewrig_director_set_zone(...) VIEWRIG_IN(viewrig_director_set_zone_in, __VA_ARGS__)
#define viewrig_director_settings(...) VIEWRIG_IN(viewrig_director_settings_in, __VA_ARGS__)
#define viewrig_director_shift_origin(...) VIEWRIG_IN(viewrig_director_shift_origin_in, __VA_ARGS__)
#define viewrig_director_shot(...) VIEWRIG_IN(viewrig_director_shot_in, __VA_ARGS__)
#define viewrig_director_step(...) VIEWRIG_IN(viewrig_director_step_in, __VA_ARGS__)
#define viewrig_director_step_answered(...) VIEWRIG_IN(viewrig_director_step_answered_in, __VA_ARGS__)
#define viewrig_director_step_late(...) VIEWRIG_IN(viewrig_director_step_late_in, __VA_ARGS__)
#define viewrig_director_sweeps(...) VIEWRIG_IN(viewrig_director_sweeps_in, __VA_ARGS__)
#define viewrig_director_teleport(...) VIEWRIG_IN(viewrig_director_teleport_in, __VA_ARGS__)
#define viewrig_director_unshaken(...) VIEWRIG_IN(viewrig_director_unshaken_in, __VA_ARGS__)
#define viewrig_director_view(...) VIEWRIG_IN(viewrig_director_view_in, __VA_ARGS__)
#define viewrig_effects_add_impulse(...) VIEWRIG_IN(viewrig_effects_add_impulse_in, __VA_ARGS__)
#define viewrig_effects_add_or_replace_impulse(...) VIEWRIG_IN(viewrig_effects_add_or_replace_impulse_in, __VA_ARGS__)
#define viewrig_effects_draw(...) VIEWRIG_IN(viewrig_effects_draw_in, __VA_ARGS__)
#define viewrig_effects_inspect(...) VIEWRIG_IN(viewrig_effects_inspect_in, __VA_ARGS__)
#define viewrig_effects_set(...) VIEWRIG_IN(viewrig_effects_set_in, __VA_ARGS__)
#define viewrig_effects_shift_origin(...) VIEWRIG_IN(viewrig_effects_shift_origin_in, __VA_ARGS__)
#define viewrig_effects_step(...) VIEWRIG_IN(viewrig_effects_step_in, __VA_ARGS__)
#define viewrig_effects_teleport(...) VIEWRIG_IN(viewrig_effects_teleport_in, __VA_ARGS__)
#define viewrig_fit_about(...) VIEWRIG_IN(viewrig_fit_about_in, __VA_ARGS__)
#define viewrig_fit_closest(...) VIEWRIG_IN(viewrig_fit_closest_in, __VA_ARGS__)
#define viewrig_fit_zoom(...) VIEWRIG_IN(viewrig_fit_zoom_in, __VA_ARGS__)
#define viewrig_index_init(...) VIEWRIG_IN(viewrig_index_init_in, __VA_ARGS__)
#define viewrig_index_look(...) VIEWRIG_IN(viewrig_index_look_in, __VA_ARGS__)
#define viewrig_input_default(...) VIEWRIG_IN(viewrig_input_default_in, __VA_ARGS__)
#define viewrig_interpolator_push(...) VIEWRIG_IN(viewrig_interpolator_push_in, __VA_ARGS__)
#define viewrig_interpolator_sample(...) VIEWRIG_IN(viewrig_interpolator_sample_in, __VA_ARGS__)
#define viewrig_interpolator_shift_origin(...) VIEWRIG_IN(viewrig_interpolator_shift_origin_in, __VA_ARGS__)
#define viewrig_leash_angle(...) VIEWRIG_IN(viewrig_leash_angle_in, __VA_ARGS__)
#define viewrig_leash_position(...) VIEWRIG_IN(viewrig_leash_position_in, __VA_ARGS__)
#define viewrig_lens_field_of_view(...) VIEWRIG_IN(viewrig_lens_field_of_view_in, __VA_ARGS__)
#define viewrig_lens_fitted(...) VIEWRIG_IN(viewrig_lens_fitted_in, __VA_ARGS__)
#define viewrig_lens_jittered(...) VIEWRIG_IN(viewrig_lens_jittered_in, __VA_ARGS__)
#define viewrig_lens_orthographic(...) VIEWRIG_IN(viewrig_lens_orthographic_in, __VA_ARGS__)
#define viewrig_lens_perspective(...) VIEWRIG_IN(viewrig_lens_perspective_in, __VA_ARGS__)
#define viewrig_lens_perspective_horizontal(...) VIEWRIG_IN(viewrig_lens_perspective_horizontal_in, __VA_ARGS__)
#define viewrig_lens_physical(...) VIEWRIG_IN(viewrig_lens_physical_in, __VA_ARGS__)
#define viewrig_look_at(...) VIEWRIG_IN(viewrig_look_at_in, __VA_ARGS__)
#define viewrig_multi_view_create(...) VIEWRIG_IN(viewrig_multi_view_create_in, __VA_ARGS__)
#define viewrig_multi_view_cull(...) VIEWRIG_IN(viewrig_multi_view_cull_in, __VA_ARGS__)
#define viewrig_multi_view_cull_ahead(...) VIEWRIG_IN(viewrig_multi_view_cull_ahead_in, __VA_ARGS__)
#define viewrig_multi_view_inspect(...) VIEWRIG_IN(viewrig_multi_view_inspect_in, __VA_ARGS__)
#define viewrig_multi_view_set_player(...) VIEWRIG_IN(viewrig_multi_view_set_player_in, __VA_ARGS__)
#define viewrig_multi_view_shift_origin(...) VIEWRIG_IN(viewrig_multi_view_shift_origin_in, __VA_ARGS__)
#define viewrig_multi_view_shots(...) VIEWRIG_IN(viewrig_multi_view_shots_in, __VA_ARGS__)
#define viewrig_multi_view_update(...) VIEWRIG_IN(viewrig_multi_view_update_in, __VA_ARGS__)
#define viewrig_origin_follow(...) VIEWRIG_IN(viewrig_origin_follow_in, __VA_ARGS__)
#define viewrig_origin_init(...) VIEWRIG_IN(viewrig_origin_init_in, __VA_ARGS__)
#define viewrig_origin_position(...) VIEWRIG_IN(viewrig_origin_position_in, __VA_ARGS__)
#define viewrig_origin_to_local(...) VIEWRIG_IN(viewrig_origin_to_local_in, __VA_ARGS__)
#define viewrig_origin_to_world(...) VIEWRIG_IN(viewrig_origin_to_world_in, __VA_ARGS__)
#define viewrig_rail_at(...) VIEWRIG_IN(viewrig_rail_at_in, __VA_ARGS__)
#define viewrig_rail_draw(...) VIEWRIG_IN(viewrig_rail_draw_in, __VA_ARGS__)
#define viewrig_rail_init(...) VIEWRIG_IN(viewrig_rail_init_in, __VA_ARGS__)
#define viewrig_rail_measure(...) VIEWRIG_IN(viewrig_rail_measure_in, __VA_ARGS__)
#define viewrig_rail_memory(...) VIEWRIG_IN(viewrig_rail_memory_in, __VA_ARGS__)
#define viewrig_rail_nearest(...) VIEWRIG_IN(viewrig_rail_nearest_in, __VA_ARGS__)
#define viewrig_rail_shift_origin(...) VIEWRIG_IN(viewrig_rail_shift_origin_in, __VA_ARGS__)
#define viewrig_rotate_into(...) VIEWRIG_IN(viewrig_rotate_into_in, __VA_ARGS__)
#define viewrig_rotate_levenberg_marquardt(...) VIEWRIG_IN(viewrig_rotate_levenberg_marquardt_in, __VA_ARGS__)
#define viewrig_rotate_newton(...) VIEWRIG_IN(viewrig_rotate_newton_in, __VA_ARGS__)
#define viewrig_rotate_to(...) VIEWRIG_IN(viewrig_rotate_to_in, __VA_ARGS__)
#define viewrig_scene_impulse(...) VIEWRIG_IN(viewrig_scene_impulse_in, __VA_ARGS__)
#define viewrig_screen_to_ray(...) VIEWRIG_IN(viewrig_screen_to_ray_in, __VA_ARGS__)
#define viewrig_set_defaults(...) VIEWRIG_IN(viewrig_set_defaults_in, __VA_ARGS__)
#define viewrig_shot_between(...) VIEWRIG_IN(viewrig_shot_between_in, __VA_ARGS__)
#define viewrig_shot_frustum(...) VIEWRIG_IN(viewrig_shot_frustum_in, __VA_ARGS__)
#define viewrig_shot_matrices(...) VIEWRIG_IN(viewrig_shot_matrices_in, __VA_ARGS__)
#define viewrig_snap_to_pixels(...) VIEWRIG_IN(viewrig_snap_to_pixels_in, __VA_ARGS__)
#define viewrig_split_screen(...) VIEWRIG_IN(viewrig_split_screen_in, __VA_ARGS__)
#define viewrig_spring(...) VIEWRIG_IN(viewrig_spring_in, __VA_ARGS__)
#define viewrig_track_init(...) VIEWRIG_IN(viewrig_track_init_in, __VA_ARGS__)
#define viewrig_translate_into(...) VIEWRIG_IN(viewrig_translate_into_in, __VA_ARGS__)
#define viewrig_translate_to(...) VIEWRIG_IN(viewrig_translate_to_in, __VA_ARGS__)
#define viewrig_world_to_screen(...) VIEWRIG_IN(viewrig_world_to_screen_in, __VA_ARGS__)
#define viewrig_zone_draw(...) VIEWRIG_IN(viewrig_zone_draw_in, __VA_ARGS__)
#define viewrig_zone_init(...) VIEWRIG_IN(viewrig_zone_init_in, __VA_ARGS__)
#define viewrig_zone_shift_origin(...) VIEWRIG_IN(viewrig_zone_shift_origin_in, __VA_ARGS__)
#define viewrig_zone_submit(...) VIEWRIG_IN(viewrig_zone_submit_in, __VA_ARGS__)
#endif

#ifdef __cplusplus
}
#endif

#endif
