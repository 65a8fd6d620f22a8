// The kinds of node in a syntax tree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "../core/compiler.h"

// Each comment lists the children in order. `x?` is x or Omitted, and `x...` any number of x.
#define TSLEX_FORALL_NODE_KINDS(X)                                                       \
  X(Omitted) /* An optional part that is not there. It has no tokens. */                 \
  /* Definitions */                                                                      \
  X(Script)      /* (Version, Import, Class or Function)... */                           \
  X(Version)     /* `op_version_set = 1` */                                              \
  X(Import)      /* The whole line. */                                                   \
  X(Class)       /* base?, Block */                                                      \
  X(Function)    /* Parameters, result type?, TypeComment?, Block */                     \
  X(Method)      /* The same, directly in a class. */                                    \
  X(Parameters)  /* (Parameter or KeywordOnly)... */                                     \
  X(Parameter)   /* type?, default? */                                                   \
  X(KeywordOnly) /* The `*` before keyword-only parameters. */                           \
  X(TypeComment) /* type..., result type? */                                             \
  /* Statements */                                                                       \
  X(Block)       /* statement... */                                                      \
  X(If)          /* condition, Block, (Block or the If of an `elif`)? */                 \
  X(While)       /* condition, Block */                                                  \
  X(For)         /* Expressions (the targets), Expressions, Block */                     \
  X(Expressions) /* expression... */                                                     \
  X(With)        /* WithItem..., Block */                                                \
  X(WithItem)    /* expression, Name? */                                                 \
  X(Return)      /* value? */                                                            \
  X(Raise)       /* value */                                                             \
  X(Assert)      /* condition, message? */                                               \
  X(Global)      /* Name... */                                                           \
  X(Delete)      /* target... */                                                         \
  X(Pass)                                                                                \
  X(Break)                                                                               \
  X(Continue)                                                                            \
  X(ExpressionStatement) /* expression */                                                \
  X(Assignment)          /* target..., value */                                          \
  X(AnnotatedAssignment) /* target, type, value? */                                      \
  X(AugmentedAssignment) /* target, type?, value */                                      \
  /* Expressions */                                                                      \
  X(Name)                                                                                \
  X(Number)                                                                              \
  X(String)   /* One literal, or several in a row. */                                    \
  X(Constant) /* True, False, None or NoneType. */                                       \
  X(Ellipsis)                                                                            \
  X(Group)             /* expression, in parentheses */                                  \
  X(Tuple)             /* item..., without the parentheses unless it is empty */         \
  X(List)              /* item... */                                                     \
  X(Dict)              /* (key, value)... */                                             \
  X(Comprehension)     /* element, target, iterable */                                   \
  X(ListComprehension) /* Comprehension, which PyTorch also finds in further brackets */ \
  X(DictComprehension) /* key, Comprehension, likewise */                                \
  X(Conditional)       /* value, condition, other value */                               \
  X(Unary)             /* operand */                                                     \
  X(Binary)            /* left, right. The operator is the token after `left`. */        \
  X(Attribute)         /* object */                                                      \
  X(Call)              /* callee, (argument or KeywordArgument)... */                    \
  X(KeywordArgument)   /* value */                                                       \
  X(Subscript)         /* object, (index or Slice)... */                                 \
  X(Slice)             /* start?, end?, step? */                                         \
  /* Operator schemas */                                                                 \
  X(Schema)       /* OperatorName, Arguments?, Results? */                               \
  X(OperatorName) /* `aten::add.Tensor` */                                               \
  X(Arguments)    /* (Argument, KeywordOnly or Ellipsis)... */                           \
  X(Results)      /* (Argument or Ellipsis)... */                                        \
  X(Argument)     /* type, Name?, default? */                                            \
  X(TypeName)     /* `Tensor`, or a dotted path. */                                      \
  X(GenericType)  /* type..., as in `Dict(str, int)` */                                  \
  X(TupleType)    /* type... */                                                          \
  X(ListType)     /* type, Number? */                                                    \
  X(OptionalType) /* type */                                                             \
  X(AliasedType)  /* type, AliasSets, AliasSets after `->`? */                           \
  X(MutatedType)  /* The same with `!`. In `Tensor!`, both are Omitted. */               \
  X(AliasSets)    /* `a|b` */

namespace tslex::TSLEX_RELEASE::syntax {

enum class NodeKind : std::uint8_t {
#define TSLEX_ENUMERATOR(kind) kind,
  TSLEX_FORALL_NODE_KINDS(TSLEX_ENUMERATOR)
#undef TSLEX_ENUMERATOR
};

inline constexpr std::string_view kNodeKindNames[] = {
#define TSLEX_NAME(kind) #kind,
    TSLEX_FORALL_NODE_KINDS(TSLEX_NAME)
#undef TSLEX_NAME
};

constexpr std::string_view kindName(NodeKind kind) {
  return kNodeKindNames[static_cast<std::size_t>(kind)];
}

}  // namespace tslex::TSLEX_RELEASE::syntax
