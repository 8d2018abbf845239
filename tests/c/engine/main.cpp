#include "engine.h"

int main(int count, char **arguments) {
    CHECK(count == 2);
    test_scene(arguments[1]);
    test_crowd();
    test_director();
    test_action();
    test_fight();
    test_views();
}
