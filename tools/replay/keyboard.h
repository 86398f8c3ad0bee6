// Single key presses from the terminal.
#pragma once

#include <stdbool.h>

// Other keys are their characters.
enum { KEY_NONE_LEFT = -1, KEY_UP = 256, KEY_DOWN, KEY_RIGHT, KEY_LEFT, KEY_HOME, KEY_END, KEY_OTHER };

typedef struct Keyboard Keyboard;

// Stops the terminal from echoing and from waiting for Enter. NULL if standard input is no terminal.
Keyboard *keyboard_open(void);

// Puts the terminal back. Takes NULL.
void keyboard_close(Keyboard *keyboard);

// Waits for a key, between those two calls. KEY_NONE_LEFT after Ctrl-C, Ctrl-D, a hang-up or a request to
// terminate.
int keyboard_read(void);
