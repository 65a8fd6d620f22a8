// libzip on stdio streams: it reads one, and writes the changed archive to another.
#pragma once

#include <zip.h>

#include <cstdio>

#include <tslex/core/compiler.h>

namespace tslex::TSLEX_RELEASE::detail::saved {

// Null on failure, with `error` set. `output` may be null. Both streams must outlive the result.
//
// PyTorch's writer declares every name UTF-8, and libzip refuses the whole archive if one is not.
// `hidesUtf8Flags` clears the UTF-8 flag in what libzip reads.
zip_t* openZip(std::FILE* input, std::FILE* output, bool hidesUtf8Flags, zip_error_t& error);

// Appends the first `size` bytes of `input`, or all if it is shorter. False on an error in errno.
bool copyStart(std::FILE* input, std::FILE* output, zip_uint64_t size);

}  // namespace tslex::TSLEX_RELEASE::detail::saved
