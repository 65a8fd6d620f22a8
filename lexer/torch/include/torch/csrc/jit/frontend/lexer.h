// Stands ahead of LibTorch's header of this name.
#pragma once

#include <tslex_dropin.h>
