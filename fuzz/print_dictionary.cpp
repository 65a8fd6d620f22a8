// Prints the libFuzzer dictionary.
#include <iomanip>
#include <iostream>

#include "support/generator.h"

int main() {
  std::cout << "# Generated from the token table by ./dev generate dictionary.\n"
            << std::hex << std::setfill('0');
  for (const std::string& fragment : tslex::support::fragments()) {
    std::cout << '"';
    for (const char byte : fragment) {
      const unsigned value = static_cast<unsigned char>(byte);
      if (value < ' ' || value > '~' || byte == '"' || byte == '\\') {
        std::cout << "\\x" << std::setw(2) << value;
      } else {
        std::cout << byte;
      }
    }
    std::cout << "\"\n";
  }
}
