#pragma once

#define SENTE_VERSION "0.1.0"
