// What torch.jit.load would read: modules, scopes, symbols, references and calls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include <tslex/core/compiler.h>
#include "budget.h"
#include "model/archive/bytes.h"
#include "model/archive/layout.h"
#include "recovery.h"
#include "types.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

struct Definition;
struct Module;

enum class Role : std::uint8_t {
  PythonModule,
  Class,
  Function,
  Method,
  Argument,
  Variable,
  Attribute,
  Field,
  Constant,
  EnumMember,
  Unparsed,  // In a definition that has a syntax error.
};

std::string_view nounFor(Role role);

struct Symbol {
  enum class Shadows : std::uint8_t { Nothing, Builtin, Module };
  enum class State : std::uint8_t { None, Parameter, Buffer };

  std::string_view name;
  Role role;
  // The class of a member, or the function of a local. Null at the top of a module, and for a
  // stand-in: the one symbol for all the uses of a name that resolve to no declaration.
  Definition* owner = nullptr;
  Definition* definition = nullptr;  // Of a class, a function or a method.
  TypeId type = kPlainType;
  Shadows shadows = Shadows::Nothing;  // What the code then needs and does not get.
  State state = State::None;
  bool isForeign = false;  // A stand-in for a member of what the model does not define.
};

class Scope {
 public:
  std::vector<Symbol*> symbols;

  // Call it once all are declared, and before find().
  void close();
  // Of two with one name, the later.
  Symbol* find(std::string_view name) const;
};

struct Definition {
  enum class Kind : std::uint8_t {
    Function,
    Class,
    Module,
    NamedTuple,
    Enum,
    Interface,
    ModuleInterface
  };

  Kind kind;
  Symbol* symbol;
  Module* module;
  Range range;
  Scope members = {};                    // Of a class.
  std::vector<Symbol*> parameters = {};  // Of a function. A named tuple's are its fields.
  TypeId result = kPlainType;
  // The first parameter that must be keyword-only, if the `*` before it was lost. Otherwise 0.
  std::uint32_t lostStar = 0;
  bool isCompiled = false;  // At the top of a module. PyTorch only parses the others.

  bool isInterface() const { return kind == Kind::Interface || kind == Kind::ModuleInterface; }
  // Whether its pickle holds what __getstate__ returns, in place of its attributes by name.
  bool hasOwnState() const;
};

// Where a symbol is named. It is recorded only for a name that is invalid or may shadow another.
struct Occurrence {
  enum class Form : std::uint32_t {
    Name,
    Tolerated,    // A part of a path that PyTorch looks up by its text, or never.
    Declaration,  // `name :` in a class.
    Read,         // `object.name`, all of it.
    Write,        // The name in `object.name = value`.
    Quoted,       // A literal that PyTorch reads as the name.
    Raw,          // A literal that was printed with no escapes.
    Garbled,      // A literal with an escape that only the printer knows.
  };

  Symbol* symbol;
  std::uint32_t start;
  std::uint32_t size : 28;
  Form form : 4;

  Range range() const { return {start, std::size_t{start} + size}; }
  std::size_t nameStart() const {
    return form == Form::Read ? range().end - symbol->name.size() : start;
  }
  // Whether PyTorch fails to read the name here.
  bool isMisread() const;
};

// Something other than a name that the printer wrote wrongly.
struct Misprint {
  enum class Kind {
    RawString,
    GarbledEscape,
    UnknownEscape,
    GroupedDigits,
    LostPoint,
    Infinity,
    LostStar
  };

  Kind kind;
  Range range;  // Of the literal, or of the parameter's name.
};

// A dotted path. There is one for each spelling as a type, and one as a value.
struct Reference {
  enum class Outcome : std::uint8_t { Pending, Found, Missing, Native, Unknown };

  std::string_view path;
  bool isType;
  Outcome outcome = Outcome::Pending;
  TypeId type = kPlainType;
  Definition* definition = nullptr;  // If it is found.
  std::size_t moduleSize = 0;        // Of the start of the path that leads to the definition.
  bool isHiddenByCase = false;       // It is missing, and two members have its module's name.
};

struct PathUse {
  enum class Context : std::uint8_t { Value, InnerType, WholeType, TypeOfSelf };

  Reference* reference;
  std::uint32_t start;
  Context context;
};

struct OperatorUse {
  std::string_view space;
  std::string_view name;
};

// A text that PyTorch parses: a code member, or a type that a pickle names.
struct Module {
  enum class Kind : std::uint8_t { Code, PickledClass, PickledType };

  Kind kind;
  const Member* member;
  std::shared_ptr<const std::string> storage;
  bool isWhole = false;  // It was read, and parsed to its end.
  Scope scope = {};
  // Each is in the order of the text, once the program is linked.
  std::vector<Definition*> definitions = {};
  std::vector<Occurrence> occurrences = {};
  std::vector<PathUse> paths = {};
  std::vector<Misprint> misprints = {};
  std::vector<OperatorUse> operators = {};  // Those after `ops.`
  std::vector<Range> unknownTypes = {};

  std::string_view text() const { return storage ? std::string_view(*storage) : ""; }
  std::size_t offsetOf(std::string_view part) const {
    return static_cast<std::size_t>(part.data() - text().data());
  }
  bool isCompiledAt(std::size_t offset) const;
};

// A call of what may be one of the model's functions.
struct Call {
  struct Argument {
    std::uint32_t start;
    LiteralId literal;
  };

  Module* module;
  TypeId callee;
  std::string_view method;  // Its name, if it is one.
  std::vector<Argument> positional;
};

// A value that must have a declared type.
struct Expectation {
  Module* module;
  LiteralId literal;
  TypeId type;
};

// An occurrence of a member, whose symbol is a stand-in until the object's type is known.
struct Access {
  Module* module;
  std::uint32_t occurrence;
  TypeId object;
};

// The code does something with a value in which the names of enums take part.
struct Observation {
  enum class Kind : std::uint8_t { Formatted, NameRead, Compared };

  Kind kind;
  TypeId type;
};

// Items stay where they are, so they point to each other.
struct Program {
  explicit Program(const Archive& model) : archive(model), layout(layoutOf(model)) {}
  Program(const Program&) = delete;

  TypeId addType(Type type);
  LiteralId addLiteral(LargeLiteral literal);
  void addOccurrence(Module& module, Symbol& symbol, Range range, Occurrence::Form form);
  std::string_view keep(std::string text);
  Reference& referenceTo(std::string_view path, bool isType);
  Symbol& standIn(std::string_view name, Role role, bool isForeign = false);

  // Once it is linked. Null for any other type.
  const Definition* definitionOf(TypeId type) const;
  // What the user calls it: an attribute can be a parameter, a buffer or a submodule.
  std::string_view describe(const Symbol& symbol) const;

  const Archive& archive;
  const Layout layout;
  Budget budget;
  Hints hints;
  std::vector<const Reference*> roots;  // The class of each data.pkl.
  TypeId typeOfConstants = kAnyType;
  bool hasUnreadMember = false;
  bool groupsDigits = false;  // A name shows that the printer's locale put commas in numbers.

  std::deque<Module> modules;
  std::unordered_map<std::string_view, Module*> pickledClasses;  // By their text.
  std::unordered_map<std::string_view, Module*> pickledTypes;
  std::deque<Definition> definitions;
  std::deque<Symbol> symbols;
  std::deque<Reference> references;
  std::deque<Call> calls;
  std::deque<Expectation> expectations;
  std::deque<Access> accesses;
  std::deque<Observation> observations;
  std::deque<Type> types = {{Type::Kind::Plain}, {Type::Kind::Float}, {Type::Kind::Any}};
  std::deque<TypeId> items;
  std::deque<std::string_view> memberNames;
  std::deque<LargeLiteral> literals = {{LargeLiteral::Kind::Absent}};

 private:
  std::deque<std::string> strings_;
  std::unordered_map<std::string_view, Reference*> referencesByPath_[2];
  std::map<std::tuple<std::string_view, Role, bool>, Symbol*> standIns_;
};

}  // namespace tslex::TSLEX_RELEASE::detail::saved
