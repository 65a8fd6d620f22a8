// Lets this folder alone on the include path reach the drop-in. Installing writes the path anew.
#pragma once

#include "../../include/tslex/torch/beside_prebuilt.h"
