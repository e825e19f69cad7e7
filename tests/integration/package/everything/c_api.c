#include <ploy/ploy.h>
#include <stdio.h>

int main(void) {
    ploy_context* context = NULL;
    ploy_file file;
    ploy_result result = ploy_context_create(&context);
    if (result == PLOY_OK) result = ploy_file_load(context, "sentry.ploy.json", &file);
    if (result != PLOY_OK) fprintf(stderr, "%s\n", ploy_error_message(context));
    ploy_context_destroy(context);
    return result == PLOY_OK ? 0 : 1;
}
