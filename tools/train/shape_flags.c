#include "tools/train/shape_flags.h"

static uint32_t either(int64_t chosen, uint32_t usual) {
    return chosen ? (uint32_t)chosen : usual;
}

bool shape_choose(const ShapeFlags *flags, NetworkShape usual, NetworkShape *shape, Error *error) {
    *shape = (NetworkShape){either(flags->channels, usual.channels), either(flags->signals, usual.signals),
                            either(flags->hidden, usual.hidden), either(flags->narrow, usual.narrow),
                            usual.pooling};
    return network_shape_check(*shape, error);
}

bool shape_holds(NetworkShape shape, const Weights *file, const char *name, Error *error) {
    const NetworkShape own = weights_layout(file).shape;
    if (own.pooling != shape.pooling) {
        return error_set(error, "%s has %s, and the others have not", name,
                         own.pooling == POOLING_LINKS ? "links" : "threat units");
    }
    return (own.channels <= shape.channels && own.signals <= shape.signals && own.hidden <= shape.hidden &&
            own.narrow <= shape.narrow) ||
           error_set(
               error,
               "%s has %u channels, %u signals, %u hidden and %u narrow units; a network can only be widened",
               name, own.channels, own.signals, own.hidden, own.narrow);
}
