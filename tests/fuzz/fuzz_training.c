// Files of weights and of training games. A fuzzer cannot guess a checksum, so each input is tried as a file,
// and again as the content of a file that is properly sealed.
#include "base/heap.h"
#include "engine/notation.h"
#include "eval/classic_json.h"
#include "tests/fuzz/support.h"
#include "tools/train/sample.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// What the first bytes of the input choose.
typedef struct {
    uint8_t use, rule, side, winner;
} Choices;

// No weights, however extreme, may overflow or give a score that reads as a proved result.
static void try_evaluator(Evaluator *evaluator, Rule rule) {
    Board *board = heap_require(board_create(rule, 15, 15));
    Error error;
    require(notation_play(board, "h8 i9 j8 i8 i7 g9 k9 h6 a1", &error));
    require(abs(evaluator->score(evaluator, board)) <= MAX_EVALUATION);

    PointSet near = {0};
    PointList moves = {0};
    int logits[MAX_STONES];
    set_add_near_stones(&near, board);
    list_from_set(&moves, board, &near);
    evaluator->policy(evaluator, board, &moves, logits);
    evaluator_destroy(evaluator);
    board_destroy(board);
}

static void try_weight_file(const char *path) {
    Error error = {""};
    Weights *weights = weights_load(path, EVALUATION_PATTERN, &error);
    fuzz_verdict(weights, &error);
    weights_destroy(weights);

    ClassicWeights classic = CLASSIC_WEIGHTS;
    if (fuzz_verdict(classic_load(path, &classic, &error), &error)) {
        try_evaluator(heap_require(classic_create(&classic)), RULE_FREESTYLE);
    }
}

static void try_weights(Evaluation evaluation, Rule rule, const uint8_t *data, size_t size) {
    NetworkShape shape = FORMAT_3_SHAPE;
    shape.pooling = size % 2 ? POOLING_THREATS : POOLING_LINKS;
    Weights *weights = heap_require(weights_create(evaluation, rule, shape));
    for (size_t done = 0; done < weights->payload_size; done += size) {
        size_t left = weights->payload_size - done;
        memcpy(weights->payload + done, data, left < size ? left : size);
    }
    try_evaluator(heap_require(evaluator_create(evaluation, rule, weights)), rule);
    weights_destroy(weights);
}

// The trainer must bear any game that the reader passes, even one that goes on after a five.
static void learn_from(const TrainingGame *game) {
    Board *board = heap_require(board_create(game->rule, game->size, game->size));
    float targets[MAX_STONES];
    sample_value_targets(game, 0.5F, targets);
    for (int i = 0; i < game->length; i++) {
        Sample sample;
        sample_prepare(&sample, board, game, targets);
        require(!sample.has_value || (isfinite(sample.value) && sample.value >= 0 && sample.value <= 1));
        require(sample.moves.count == 0 || (sample.best >= 0 && sample.best < sample.moves.count));
        require(game->turns[i].played == PASS || board_is_empty(board, game->turns[i].played));
        board_play(board, game->turns[i].played);
    }
    board_destroy(board);
}

static void try_game_file(const char *path) {
    GameFile games;
    TrainingGame game;
    Error error = {""};
    if (fuzz_verdict(game_file_open(&games, path, false, &error), &error)) {
        while (game_file_read(&games, &game, &error) == READ_GAME) {
            learn_from(&game);
        }
    }
    game_file_close(&games);
}

// Some of the points lie beyond the board, or are NO_POINT or PASS.
static int16_t point_from(const uint8_t *bytes) {
    return (int16_t)(bytes[0] == UINT8_MAX ? bytes[1] % 2
                                           : point_at(bytes[0] % MAX_SIDE, bytes[1] % MAX_SIDE));
}

static void try_game(const Choices *choices, Rule rule, const uint8_t *data, size_t size) {
    enum { TURN_BYTES = 6 };
    Turn turns[MAX_STONES];
    TrainingGame game = {
        .rule = rule, .size = choices->side, .winner = (Colour)(choices->winner % 4), .turns = turns};
    for (; size >= TURN_BYTES && game.length < MAX_STONES; data += TURN_BYTES, size -= TURN_BYTES) {
        game.turns[game.length++] =
            (Turn){point_from(data), point_from(data + 2), (int16_t)(data[4] | data[5] << 8)};
    }
    Path path = path_join(fuzz_folder(), "sealed.games");
    GameFile games;
    Error error;
    require(
        game_file_create(path.text, rule, choices->winner / 4 % 2 ? ANY_SIZE : choices->side, "{}", &error));
    if (game_file_open(&games, path.text, true, &error)) {
        require(game_file_cut(&games, &error) && game_file_append(&games, &game, &error));
    }
    game_file_close(&games);
    try_game_file(path.text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Path path = fuzz_file("input", data, size);
    try_weight_file(path.text);
    try_game_file(path.text);

    Choices choices;
    if (size > sizeof choices) {
        memcpy(&choices, data, sizeof choices);
        data += sizeof choices;
        size -= sizeof choices;
        Rule rule = ALL_RULES[choices.rule % RULE_COUNT];
        if (choices.use == 'g') {
            try_game(&choices, rule, data, size);
        } else if (choices.use == 'p' || choices.use == 'n') {
            try_weights(choices.use == 'p' ? EVALUATION_PATTERN : EVALUATION_NETWORK, rule, data, size);
        }
    }
    return 0;
}
