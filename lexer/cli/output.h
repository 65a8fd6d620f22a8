// The standard streams and the exit code.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace tslex::cli {

// In order of severity: a run exits with the highest.
enum ExitCode { kClean = 0, kFindings = 1, kTrouble = 2 };

// Writes and flushes. Exits if a write to standard output fails.
void print(std::string_view text, std::FILE* stream);

// Says so and ends the program, from any thread.
[[noreturn]] void exitOutOfMemory();

// Whether the stream is a terminal that understands escape sequences.
bool isTerminal(std::FILE* stream);

// In the SGR style given, if the stream is a terminal and NO_COLOR is not set.
std::string painted(const std::string& text, const char* style, std::FILE* stream);

}  // namespace tslex::cli
