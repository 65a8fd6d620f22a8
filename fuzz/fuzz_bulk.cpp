// Every kernel of tslex::tokenize against the reference.
#include "support/bulk_lexer.h"
#include "support/properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  // The last byte can put ordinary tokens in front, so that a short input meets the end of a block
  // of bytes, of a block of tokens or of a round.
  const std::size_t choice = input.empty() ? 0 : static_cast<unsigned char>(input.back());
  const std::size_t lead = choice < 128   ? 0
                           : choice < 248 ? choice - 128
                                          : 950 + (choice - 248) * 8;
  const std::string text =
      std::string(lead, ',').append(input.substr(0, input.size() - (choice < 128 ? 0 : 1)));
  for (const Kernel& kernel : kernels()) {
    if (std::string problem = support::checkOutcome(support::lexWithKernel(kernel, text), text);
        !problem.empty()) {
      return std::string(kernel.name) + ' ' + problem;
    }
  }
  return "";
}
