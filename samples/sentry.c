/* The C API at work: a sentry loses an arm and fires with the other, then loses that too and says why it is stuck.
 * Run it from the project's root. */
#include <ploy/ploy.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    ploy_mover guard;
    ploy_vec3 post;
    int intruder_health;
} Game;

/* With this in place, no call below needs its result checked. */
static void give_up(ploy_result code, const char* message, void* user_data) {
    (void)user_data;
    fprintf(stderr, "error %d: %s\n", (int)code, message);
    exit(EXIT_FAILURE);
}

static ploy_progress take_post(const ploy_action_call* call) {
    Game* game = call->agent_data;
    ploy_steering steering;
    game->guard.dt = (float)call->dt;
    ploy_steer_arrive(call->context, &game->guard, game->post, &steering);
    ploy_mover_move(call->context, &game->guard, &steering, NULL, 0);
    return game->post.x - game->guard.body.position.x < 0.1F ? PLOY_DONE : PLOY_UNDERWAY;
}

static ploy_progress fire(const ploy_action_call* call) {
    Game* game = call->agent_data;
    if (call->elapsed < 0.25) return PLOY_RUNNING;
    --game->intruder_health;
    return PLOY_DONE;
}

static void bind_action(ploy_context* ploy, ploy_blueprint blueprint, const char* action, ploy_run_fn run) {
    const ploy_strategy strategy = {.size = sizeof strategy, .run = run};
    ploy_blueprint_on(ploy, blueprint, ploy_intern(ploy, action), &strategy);
}

static void print_events(ploy_context* ploy, ploy_agent agent, int tick) {
    uint32_t count = 0;
    ploy_agent_get_event_count(ploy, agent, &count);
    for (uint32_t index = 0; index < count; ++index) {
        const char* text = NULL;
        ploy_agent_describe_event(ploy, agent, index, &text);
        printf("%d\t%s\n", tick, text);
    }
}

static void print_explanation(ploy_context* ploy, ploy_agent agent) {
    ploy_explanation why;
    const char* text = NULL;
    ploy_agent_explain(ploy, agent, NULL, &why);
    ploy_explanation_get_text(ploy, why, &text);
    fputs(text, stdout);
    ploy_explanation_destroy(ploy, why);
}

int main(void) {
    ploy_context* ploy = NULL;
    if (ploy_context_create(&ploy) != PLOY_OK) return EXIT_FAILURE;
    ploy_context_on_error(ploy, give_up, NULL);

    ploy_file file;
    ploy_blueprint blueprint;
    ploy_file_load(ploy, "samples/sentry.ploy.json", &file);
    ploy_blueprint_create(ploy, file, "sentry", &blueprint);
    bind_action(ploy, blueprint, "take_post", take_post);
    bind_action(ploy, blueprint, "left_arm.fire", fire);
    bind_action(ploy, blueprint, "right_arm.fire", fire);

    Game game = {.guard = {.size = sizeof game.guard}, .post = {6, 0, 0}, .intruder_health = 3};
    ploy_agent sentry;
    ploy_mover_init(ploy, PLOY_AXES_XY, &game.guard);
    ploy_agent_create(ploy, blueprint, &game, &sentry);

    const ploy_name alive = ploy_intern(ploy, "intruder_alive");
    for (int tick = 0; tick < 900 && game.intruder_health > 0; ++tick) {
        if (tick == 180) ploy_agent_damage(ploy, sentry, ploy_intern(ploy, "left_arm"), 25);
        ploy_agent_set_bool(ploy, sentry, alive, game.intruder_health > 0);
        ploy_agent_tick(ploy, sentry, 1.0 / 60);
        print_events(ploy, sentry, tick);
    }
    puts(game.intruder_health > 0 ? "The intruder got away." : "The intruder is down.");

    puts("Another comes, and shoots the pistol away:");
    ploy_agent_set_bool(ploy, sentry, alive, true);
    ploy_agent_damage(ploy, sentry, ploy_intern(ploy, "right_arm"), 15);
    print_explanation(ploy, sentry);

    ploy_context_destroy(ploy);
    return game.intruder_health > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
