// The standard streams and the exit code.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace tslex::cli {

// In order of weight: a run exits with the heaviest that it met.
enum ExitCode { kClean = 0, kFindings = 1, kTrouble = 2 };

// Writes at once. Ends the program if standard output takes no more.
void print(std::string_view text, std::FILE* stream);

// Says so and ends the program, from any thread.
[[noreturn]] void endForWantOfMemory();

// Whether the stream is a terminal that understands escape sequences.
bool isTerminal(std::FILE* stream);

// In the SGR style given, if the stream is a terminal and NO_COLOR is not set.
std::string painted(const std::string& text, const char* style, std::FILE* stream);

}  // namespace tslex::cli
