// The part of an outline that comes from statements, signatures and types.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <tslex/core/compiler.h>
#include "code_cursor.h"
#include "locals.h"
#include "outline.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

class LineReader {
 public:
  enum class Context { Statement, Signature, Type };

  LineReader(CodeCursor& cursor, const NameHints& hints, Outline& outline)
      : cursor_(cursor), hints_(hints), outline_(outline) {}

  // Reads to the end of the logical line. False if it meets text that does not lex.
  bool read(Context context, std::size_t indentation, Definition& definition);

  // Notes a name, if it has a flaw.
  void mentionName(std::string_view name, Role role);

  // Takes the literal at the cursor and returns its value.
  std::string takeLiteral(Role role);

  // The dotted path at the cursor, which is at `__torch__`.
  std::string_view pathAtCursor() const;

  void finishFunction() { locals_.finish(outline_.mentions); }

 private:
  // What an open bracket belongs to.
  enum class Opener { Other, Signature, TypeFirst, TypeSecond, GetAttr };
  enum class Previous { Start, Operand, Target, Dot, Other };

  struct Frame {
    Opener opener = Opener::Other;
    bool isAllType = false;
    bool isInType = false;
    bool isInnerType = false;  // As the T of List[T] is.
    std::size_t operand = 0;   // Where the operand being read starts.
  };

  bool step();
  void punctuation();
  void open();
  void parameter();
  void attributeAccess(std::string_view name);
  void path();
  void variable(std::string_view name);
  void define(std::string_view name, Role role);
  void takeOperand(std::string_view text, Previous as = Previous::Operand);
  bool isTarget(std::string_view name) const;

  CodeCursor& cursor_;
  const NameHints& hints_;
  Outline& outline_;
  Locals locals_;

  // Of the current line.
  Definition* definition_ = nullptr;
  std::size_t indentation_ = 0;
  std::vector<Frame> frames_;
  Previous previous_ = Previous::Start;
  Opener nextOpener_ = Opener::Other;
  bool takesTargets_ = false;
  std::size_t dot_ = 0;
};

}  // namespace tslex::TSLEX_RELEASE::detail::saved
